"""Loopback ports for programs that must be told a port before they start."""

import socket

_PORTS = range(20_000, 32_000)  # below those that the system gives to a server that asks for any
_locks = []


def free_port():
    """Return a TCP port that no other test, of this run or another, is given while this process lives."""
    for port in _PORTS:
        # Only one socket can hold a UDP port, so the one of the same number serves as a lock.
        lock = socket.socket(type=socket.SOCK_DGRAM)
        try:
            lock.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            lock.close()
            continue
        _locks.append(lock)
        return port
    raise RuntimeError(f"no port in {_PORTS} is free")
