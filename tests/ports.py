"""Loopback ports for programs that must be told a port before they start."""

import os
import socket
from itertools import cycle

# Each worker has its own ports, below those that the system gives to a server that asks for any.
# So no other test can take a port between its choice here and the program's start.
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_PER_WORKER = 200
_FIRST = 20_000 + _WORKER * _PER_WORKER
_PORTS = cycle(range(_FIRST, _FIRST + _PER_WORKER))


def free_port():
    for _ in range(_PER_WORKER):
        port = next(_PORTS)
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port
    raise RuntimeError(f"none of the {_PER_WORKER} ports from {_FIRST} is free")
