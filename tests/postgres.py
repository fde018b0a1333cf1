"""A real PostgreSQL server of the tests' own, on loopback."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

from tests.ports import free_port
from tests.programs import program


class Postgres:
    def __init__(self, port):
        self._base = f"postgresql://prdigest:sesame-1234@127.0.0.1:{port}"
        self._numbers = count()

    def new_database(self, encoding=None):
        name = f"test{next(self._numbers)}"
        options = f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0" if encoding else ""
        self.execute(f"CREATE DATABASE {name} {options}")
        return f"{self._base}/{name}"

    def execute(self, sql):
        with psycopg.connect(f"{self._base}/postgres", autocommit=True) as connection:
            connection.execute(sql)


@contextmanager
def postgres():
    initdb = Path(program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)))
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(*command):
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        control = (initdb.with_name("pg_ctl"), "--pgdata", "data", "--wait")
        run(initdb, "--pgdata=data", "--username=prdigest", "--auth=trust", "--encoding=UTF8", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -k '' -c fsync=off"
        run(*control, "--log", "log", "--options", options, "start")
        try:
            yield Postgres(port)
        finally:
            run(*control, "--mode", "immediate", "stop")
