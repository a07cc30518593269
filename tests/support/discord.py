"""A stand-in for Discord on 127.0.0.1. Nothing in the tests may reach the real one."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ADDRESS = "https://discord.com/api/webhooks/123456789012345678/Tok-en_Zyxxo"


class MockDiscord(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.answers = []
        """The status and headers of the next answers. After those, it accepts."""
        self.answering = threading.Event()
        self.answering.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()

    @property
    def posts(self):
        return [message["content"] for _, message in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock = self.server
        mock.requests.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
        mock.answering.wait(30)
        status, headers = mock.answers.pop(0) if mock.answers else (200, {})
        if status:
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_):
        pass


def eventually(condition):
    for _ in range(1500):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("It did not happen.")
