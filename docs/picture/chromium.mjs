// Photographs one element of a page. Chromium's --screenshot cannot crop, so this speaks DevTools to it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS = [
  "--headless",
  "--remote-debugging-pipe",
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
  "--hide-scrollbars",
  "--font-render-hinting=none",
  "--window-size=1400,900",
  // Chromium refuses to start its sandbox as root.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

export async function screenshot(html, selector) {
  const folders = process.env.PATH.split(delimiter);
  const program = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!program) throw new Error(`Install Chromium: none of ${NAMES.join(", ")} is on PATH.`);
  const profile = mkdtempSync(join(tmpdir(), "picture-"));
  const browser = spawn(program, [...FLAGS, `--user-data-dir=${profile}`], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    timeout: 120_000,
  });
  const ended = once(browser, "exit");
  const died = ended.then(() => Promise.reject(new Error("Chromium ended before it drew the page.")));
  try {
    return await Promise.race([capture(devTools(browser), html, selector), died]);
  } finally {
    browser.kill();
    await ended;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function capture(send, html, selector) {
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  const tab = (method, params) => send(method, params, sessionId);
  await tab("Page.setDocumentContent", { frameId: targetId, html });
  const expression = `document.querySelector(${JSON.stringify(selector)}).getBoundingClientRect().toJSON()`;
  const { result } = await tab("Runtime.evaluate", { expression, returnByValue: true });
  const { x, y, width, height } = result.value;
  const clip = { x, y, width, height, scale: 2 };
  const { data } = await tab("Page.captureScreenshot", { clip, captureBeyondViewport: true });
  return Buffer.from(data, "base64");
}

function devTools({ stdio: [, , , commands, replies] }) {
  const waiting = [];
  let partial = "";
  for (const pipe of [commands, replies]) pipe.on("error", () => {}); // the exit is reported instead
  replies.setEncoding("utf8").on("data", (chunk) => {
    const whole = (partial + chunk).split("\0");
    partial = whole.pop();
    for (const reply of whole.map((text) => JSON.parse(text))) waiting[reply.id]?.(reply);
  });
  return (method, params, sessionId) =>
    new Promise((resolve, reject) => {
      const id = waiting.length;
      waiting.push(({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
      commands.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
}
