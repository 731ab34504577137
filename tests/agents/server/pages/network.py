"""One phone's connection to the server under test: a relay on loopback that records it, and that can fail."""

import http.client
import io
import json
import socket
import socketserver
import threading
from contextlib import suppress


class Network(socketserver.ThreadingTCPServer):
    """While it is `down`, no connection lasts.

    A request that contains `loses` never arrives. The first that contains `loses_reply_to` does, but its reply is lost.
    """

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target = ("127.0.0.1", port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.down = False
        self.loses = None
        self.loses_reply_to = None
        self.sent = []
        self.received = []
        self.open = set()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def drop(self):
        self.down = True
        for connection in list(self.open):
            _end(connection)

    def restore(self):
        self.down = False

    def close(self):
        self.drop()
        self.shutdown()
        self.server_close()

    def messages(self):
        """Every JSON reply and stream event that the phone has received."""
        found = []
        for received in list(self.received):
            for headers, body in _responses(bytes(received)):
                if "event-stream" in headers.get("content-type", ""):
                    found += [json.loads(it[6:]) for it in body.split(b"\n")[:-1] if it.startswith(b"data: ")]
                elif "json" in headers.get("content-type", "") and body:
                    found.append(json.loads(body))
        return found

    def request_lines(self):
        lines = (line for sent in self.sent for line in bytes(sent).decode().split("\r\n"))
        return [line for line in lines if line.endswith(" HTTP/1.1")]


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        network, phone = self.server, self.request
        if network.down:
            return
        sent, received, mute = bytearray(), bytearray(), threading.Event()
        network.sent.append(sent)
        network.received.append(received)
        network.open.add(phone)

        def replies():
            with suppress(OSError):
                while (data := server.recv(65536)) and not mute.is_set():
                    received.extend(data)
                    phone.sendall(data)
            _end(phone)

        with suppress(OSError), socket.create_connection(network.target) as server:
            threading.Thread(target=replies, daemon=True).start()
            while (data := phone.recv(65536)) and not network.down:
                if network.loses and network.loses in data:
                    break
                if network.loses_reply_to and network.loses_reply_to in data:
                    network.loses_reply_to = None
                    mute.set()
                sent.extend(data)
                server.sendall(data)
            _end(server)
        network.open.discard(phone)


def _end(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


class _Recording(io.BytesIO):
    """What `HTTPResponse` takes for a socket. It stays open for the next response."""

    def makefile(self, mode):
        return self

    def close(self):
        pass


def _responses(data):
    recording = _Recording(data)
    while recording.tell() < len(data):
        response = http.client.HTTPResponse(recording)
        response.begin()
        assert "content-encoding" not in response.headers
        try:
            yield response.headers, response.read()
        except http.client.IncompleteRead as cut:  # A stream has no end, and a dropped connection can cut any reply.
            yield response.headers, cut.partial if response.chunked else b""
