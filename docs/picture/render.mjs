// Lays Slack messages out in a Slack-like frame. Run it through ./render, which installs what it needs.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parseArgs } from "node:util";
import { screenshot } from "./chromium.mjs";

const USAGE = `usage: render messages.json out.png [--flat] [--now TIME] [--channel NAME] [--name BOT]

messages.json  an array of {"text", "blocks"}: the channel message, then its thread;
               or, if each has a "pane", separate messages under those titles
--flat         one column, instead of a thread pane
--now          the ISO time that "yesterday" counts from (default: the first ts, else the present)`;

const { values: options, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: {
    flat: { type: "boolean" },
    now: { type: "string" },
    channel: { type: "string", default: "reviews" },
    name: { type: "string", default: "prdigest" },
  },
});

function fail(message) {
  console.error(message);
  process.exit(2);
}

if (paths.length !== 2) fail(USAGE);

// The library shows verbatim mrkdwn as its source, and finds markup in plain text. Slack does neither.
// So markup characters in plain text pass through it disguised as private-use ones.
const DISGUISE = 0xf0000;
const disguised = (text) => text.replace(/[*~`<>&@#]|\b_|_\b/g, (c) => String.fromCodePoint(DISGUISE + c.charCodeAt(0)));
const revealed = (html) => html.replace(/[\u{f0000}-\u{f007f}]/gu, (c) => `&#${c.codePointAt(0) - DISGUISE};`);
const messages = JSON.parse(readFileSync(paths[0], "utf8"), (key, value) => {
  if (value?.type === "plain_text") return { ...value, text: disguised(value.text) };
  return key === "verbatim" ? undefined : value;
});
if (!Array.isArray(messages) || !messages.length) fail(`${paths[0]} must hold an array of messages`);
const now = options.now ? Date.parse(options.now) : messages[0].ts * 1000;
if (options.now && !now) fail(`--now takes an ISO time, such as 2026-05-19T09:00Z`);

// The library reads the clock itself to word relative dates.
if (now) {
  globalThis.Date = class extends Date {
    constructor(...parts) {
      super(...(parts.length ? parts : [now]));
    }
  };
}

const tools = new URL("../../.tools/picture/", import.meta.url);
const require = createRequire(new URL("package.json", tools));
const { createElement: h } = require("react");
const { renderToStaticMarkup } = require("react-dom/server");
const { Message } = require("slack-blocks-to-jsx");

const div = (className, ...children) => h("div", { className }, ...children);

function post({ text, blocks }, ...below) {
  const shown = blocks?.length ? blocks : [{ type: "section", text: { type: "mrkdwn", text } }];
  const time = now ? new Date().toLocaleTimeString("en-US", { timeStyle: "short" }) : "";
  return div(
    "post",
    div("avatar", "PR"),
    div(
      "content",
      div("byline", h("b", null, options.name), div("badge", "APP"), div("time", time)),
      h(Message, { blocks: shown, name: options.name, logo: "", theme: "light", withoutWrapper: true }),
      ...below,
    ),
  );
}

function panes([parent, ...replies]) {
  if (parent.pane) {
    return [div("pane", ...[parent, ...replies].flatMap((one) => [div("title", one.pane), post(one)]))];
  }
  const channel = `# ${options.channel}`;
  const count = `${replies.length} ${replies.length === 1 ? "reply" : "replies"}`;
  const thread = replies.length ? [div("rule", count), ...replies.map((reply) => post(reply))] : [];
  if (options.flat || !replies.length) {
    return [div("pane", div("title", channel), post(parent), ...thread)];
  }
  return [
    div("pane", div("title", channel), post(parent, div("replies", count))),
    div("pane thread", div("title", "Thread", h("small", null, channel)), ...thread),
  ];
}

const styles = [
  new URL("node_modules/slack-blocks-to-jsx/dist/style.css", tools),
  new URL("frame.css", import.meta.url),
].map((sheet) => readFileSync(sheet, "utf8"));
const picture = div(
  "picture",
  div("window", ...panes(messages)),
  div("caption", "Local rendering, not a Slack screenshot"),
);
// The policy keeps an image block from fetching anything.
const page = `<!doctype html><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>${styles.join("\n")}</style>${revealed(renderToStaticMarkup(picture))}`;

writeFileSync(paths[1], await screenshot(page, ".picture").catch((error) => fail(error.message)));
