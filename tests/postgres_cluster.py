"""A throwaway PostgreSQL server for tests and benchmarks. It listens only on a socket in its own private folder."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg


def find_programs():
    """The folder of PostgreSQL's programs, or `None`. Debian keeps them off the path."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    found = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((it.parent for it in found), key=lambda it: float(it.parent.name), default=None)


class Cluster:
    def __init__(self, programs, folder, durable):
        self.programs, self.folder, self.process = programs, folder, None
        self._settings = [] if durable else ["-c", "fsync=off", "-c", "shared_buffers=16MB"]
        self._names = itertools.count()
        # PostgreSQL refuses to run as root.
        self._user = {"user": "nobody", "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
        if self._user:
            shutil.chown(folder, "nobody")
        options = ["-D", "data", "-U", "owner", "-A", "trust", "--no-sync", "--no-locale", "-E", "UTF8"]
        subprocess.run([programs / "initdb", *options], cwd=folder, check=True, capture_output=True, **self._user)
        rules = "local all guarded scram-sha-256\nlocal all all trust\n"
        (folder / "data/pg_hba.conf").write_text(rules)

    def url(self, database="postgres", user="owner"):
        """The user `guarded`, once a test has created it, needs a password."""
        return f"postgresql://{user}@/{database}?host={self.folder}&port=5432"

    def start(self):
        command = [self.programs / "postgres", "-D", "data", "-k", self.folder, "-h", "", "-p", "5432"]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen([*command, *self._settings], cwd=self.folder, stderr=log, **self._user)
        while True:
            try:
                return self.sql("SELECT 1")
            except psycopg.OperationalError:
                assert self.process.poll() is None, (self.folder / "log").read_text()
                time.sleep(0.02)

    def stop(self):
        """Stops it as a crash would."""
        if self.process:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()

    def sql(self, statements, url=None):
        with psycopg.connect(url or self.url(), autocommit=True) as db:
            cursor = db.execute(statements)
            return cursor.fetchall() if cursor.description else None

    def new_database(self, options=""):
        name = f"db{next(self._names)}"
        self.sql(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def empty(self):
        """Empties the store in the default database."""
        self.sql("""DO $$ DECLARE it record; BEGIN
            FOR it IN SELECT tablename FROM pg_tables WHERE schemaname = 'lorelaw' AND tablename != 'format' LOOP
                EXECUTE 'DELETE FROM lorelaw.' || it.tablename;
            END LOOP;
            PERFORM setval(seqrelid, 1, false) FROM pg_sequence;
        END $$""")

    def run(self, program, *arguments):
        return subprocess.run([self.programs / program, *arguments], capture_output=True, text=True)


@contextmanager
def running_cluster(programs, *, durable=False):
    # $TMPDIR may be closed to the server's user, or too long for a socket's path.
    with tempfile.TemporaryDirectory(prefix="lorelaw-pg-", dir="/tmp") as folder:
        cluster = Cluster(programs, Path(folder), durable)
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.stop()
