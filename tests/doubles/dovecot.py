"""A real Dovecot on loopback, run from a temporary folder by whoever runs the tests."""

import grp
import imaplib
import os
import pwd
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from email import message_from_bytes
from email.utils import parsedate_to_datetime
from pathlib import Path

from tests.ports import free_port
from tests.programs import program

PASSWORD = "hunter2é"
CONFIG = """
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
protocols = imap
listen = 127.0.0.1
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
first_valid_gid = 0
mail_location = maildir:{home}/mail/%u
mail_fsync = never
auth_failure_delay = 0
ssl = {ssl}
ssl_cert = <{home}/cert.pem
ssl_key = <{home}/key.pem
passdb {{
  driver = static
  args = password={password} nodelay=y
}}
userdb {{
  driver = static
  args = uid={uid} gid={gid} home={home}/mail/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


class Dovecot:
    """Any user name logs in with PASSWORD, and has a mailbox of its own."""

    def __init__(self, home, port, tls_port):
        self.port, self.tls_port, self.certificate = port, tls_port, home / "cert.pem"

    @contextmanager
    def session(self, user):
        with imaplib.IMAP4("127.0.0.1", self.port) as connection:
            connection.authenticate("PLAIN", lambda _: f"\0{user}\0{PASSWORD}".encode())
            yield connection

    def deliver(self, user, *mails, folder="INBOX"):
        with self.session(user) as connection:
            connection.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connection.create(folder)
            for mail in mails:
                connection.append(folder, None, parsedate_to_datetime(message_from_bytes(mail)["Date"]), mail)


@contextmanager
def dovecot(*, tls=True):
    command, openssl = program("dovecot"), program("openssl")
    # Dovecot will not read mail as root, and pytest's own folders are closed to other users.
    owner = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")
    with tempfile.TemporaryDirectory(prefix="dovecot", ignore_cleanup_errors=True) as folder:
        home = Path(folder)
        home.chmod(0o755)
        (home / "mail").mkdir()
        os.chown(home / "mail", owner.pw_uid, -1)
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
        request += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
        subprocess.run([openssl, *request.split()], cwd=home, check=True, capture_output=True)
        port, tls_port = free_port(), free_port()
        gid = os.getgid() if os.getuid() else owner.pw_gid
        settings = {
            "user": owner.pw_name,
            "group": grp.getgrgid(gid).gr_name,
            "uid": owner.pw_uid,
            "gid": gid,
        }
        settings |= {"port": port, "tls_port": tls_port if tls else 0, "ssl": "yes" if tls else "no"}
        (home / "conf").write_text(CONFIG.format(home=home, password=PASSWORD, **settings), "utf-8")
        with subprocess.Popen([command, "-F", "-c", home / "conf"], stderr=subprocess.PIPE) as server:
            try:
                _await(server, port)
                yield Dovecot(home, port, tls_port)
            finally:
                server.kill()  # Asked nicely, it takes a second. Its children leave with it.


def _await(server, port):
    while server.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError(f"Dovecot did not start: {server.stderr.read().decode()}")
