"""A throwaway PostgreSQL server on loopback, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import tempfile
from importlib.util import find_spec
from itertools import count
from pathlib import Path

PASSWORD = "open-sesame"


def binaries() -> Path | None:
    """The folder of Debian's newest server, if it and psycopg are installed."""
    found = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(found, key=lambda path: float(path.parts[-3]), default=None)
    return newest.parent if newest and find_spec("psycopg") else None


class Server:
    def __enter__(self) -> "Server":
        self._folder = Path(tempfile.mkdtemp(prefix="msggen-postgres-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root.
        self._names = count()
        try:
            (self._folder / "password").write_text(PASSWORD)
            if self._user:
                for path in (self._folder, self._folder / "password"):
                    shutil.chown(path, self._user)
            self._run("initdb -D data -U msggen -A scram-sha-256 --pwfile password -E UTF8 -N")
            with socket.create_server(("127.0.0.1", 0)) as probe:
                self.port = probe.getsockname()[1]
            with (self._folder / "data/postgresql.conf").open("a") as settings:
                settings.write(
                    f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n"
                    "unix_socket_directories = ''\nshared_buffers = 16MB\n"
                )
            self.start()
        except BaseException:
            shutil.rmtree(self._folder)
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.crash()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        self._run("pg_ctl -D data -l log -w start")

    def crash(self) -> None:
        """Stop at once, so that the next start has to recover."""
        self._run("pg_ctl -D data -m immediate -w stop")

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://msggen:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_store(self) -> str:
        """The URL of an empty schema."""
        import psycopg

        name = f"store_{next(self._names)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{self.url()}?options=-csearch_path%3D{name}"

    def as_guest(self, url: str) -> str:
        """The URL of a store for a new role, which may use its tables but does not own them."""
        import psycopg

        role = f"guest_{next(self._names)}"
        with psycopg.connect(url, autocommit=True) as connection:
            [(schema,)] = connection.execute("SELECT current_schema()")
            connection.execute(
                f"CREATE ROLE {role} LOGIN PASSWORD '{PASSWORD}'; "
                f"GRANT USAGE ON SCHEMA {schema} TO {role}; "
                f"GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA {schema} TO {role}"
            )
        return url.replace("//msggen:", f"//{role}:")

    def _run(self, command: str) -> None:
        program, *arguments = command.split()
        subprocess.run(
            [binaries() / program, *arguments],
            cwd=self._folder,
            user=self._user,
            env={"LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            check=True,
        )
