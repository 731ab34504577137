"""A real `serve` process, and a client for it that takes little CPU. The kill test and the benchmark share them."""

import asyncio
import json
import os
import secrets
import sys
from contextlib import closing

LOST = (OSError, asyncio.IncompleteReadError)
"""What a request or a stream raises when the server has gone."""


class ServeProcess:
    def __init__(self, home, database, *options):
        self.host_token, self.process, self.port = secrets.token_hex(16), None, None
        variables = {"LORELAW_HOME": str(home), "LORELAW_DATABASE": database, "LORELAW_HOST_TOKEN": self.host_token}
        self._environment = {**os.environ, **variables}
        self._command = [sys.executable, "-m", "lorelaw", "serve", "--port", "0", *map(str, options)]
        self._idle = []

    async def start(self):
        pipe = asyncio.subprocess.PIPE
        self.process = await asyncio.create_subprocess_exec(*self._command, env=self._environment, stdout=pipe)
        line = await self.process.stdout.readline()
        assert line.startswith(b"Listening on http://127.0.0.1:"), line
        self.port = int(line.rpartition(b":")[2])

    async def kill(self):
        self.port = None
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.communicate()
        while self._idle:
            self._idle.pop()[1].close()

    async def post(self, path, token, body):
        """The envelope."""
        while self._idle and self._idle[-1][0].at_eof():  # The server closes a connection that has long been idle.
            self._idle.pop()[1].close()
        reader, writer = connection = self._idle.pop() if self._idle else await self._connect()
        try:
            data = json.dumps(body).encode()
            writer.write(_head("POST", path, token, {"Content-Length": len(data)}) + data)
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            reply = await reader.readexactly(int(head.partition(b"content-length:")[2].partition(b"\r")[0]))
        except BaseException:
            writer.close()
            raise
        self._idle.append(connection)
        return json.loads(reply)

    async def events(self, table, token, last=None, *, screens=False):
        """The id, the kind and the data of each event of a stream. A screen has no id."""
        reader, writer = await self._connect()
        headers = ({} if last is None else {"Last-Event-ID": last}) | ({"Page-Language": "*"} if screens else {})
        with closing(writer):
            writer.write(_head("GET", f"tables/{table}/stream", token, headers))
            head, pending = await reader.readuntil(b"\r\n\r\n"), b""
            if head.startswith(b"HTTP/1.1 503"):
                raise ConnectionRefusedError
            assert head.startswith(b"HTTP/1.1 200"), head
            while size := int(await reader.readuntil(b"\r\n"), 16):
                *frames, pending = (pending + (await reader.readexactly(size + 2))[:-2]).split(b"\n\n")
                for frame in frames:
                    fields = dict(line.split(b": ", 1) for line in frame.split(b"\n"))
                    if b"event" in fields:
                        number = int(fields[b"id"]) if b"id" in fields else None
                        yield number, fields[b"event"].decode(), json.loads(fields[b"data"])

    async def _connect(self):
        if self.port is None:  # The port that it had may be another program's by now.
            raise ConnectionRefusedError
        return await asyncio.open_connection("127.0.0.1", self.port)


def _head(method, path, token, headers):
    headers = {"Host": "127.0.0.1", "Authorization": f"Bearer {token}", "Content-Type": "application/json", **headers}
    lines = [f"{method} /api/{path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode()
