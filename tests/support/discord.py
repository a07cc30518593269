"""A stand-in for Discord on 127.0.0.1. Nothing in the tests may reach the real one.

It follows Discord's developer documentation: Execute Webhook, the User Agent, and the JSON error codes.
"""

import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

THREAD = "900000000000000001"
ADDRESS = "https://discord.com/api/webhooks/123456789012345678/Tok-en_Zyxxo"


class MockDiscord(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.answers = []
        """The status, headers and perhaps body of the next answers. After those, it does as Discord."""
        self.shown = []
        """The messages that it took."""
        self.is_forum = False
        self.threads = []
        self.blocked_word = None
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

    def judge(self, path, headers, message):
        content, query = message.get("content", ""), parse_qs(urlsplit(path).query)
        if not re.match(r"DiscordBot \(https?://\S+, [\w.]+\)", headers["User-Agent"]):
            return _error(403, 40333, "Cloudflare is blocking your request.")
        if not content.strip():
            return _error(400, 50006, "Cannot send an empty message")
        if len(content) > 2000:
            return _error(400, 50035, "Invalid Form Body")
        if "thread_name" in message and not self.is_forum:
            return _error(400, 220003, "Webhooks can only create threads in forum channels")
        if self.is_forum and "thread_name" not in message and "thread_id" not in query:
            return _error(
                400, 220001, "Webhooks posted to forum channels must have a thread_name or thread_id"
            )
        if self.blocked_word and self.blocked_word in content:
            return _error(400, 200000, "Message was blocked by automatic moderation")
        if "thread_name" in message:
            self.threads.append(message["thread_name"])
        self.shown.append(content)
        return 200, {}, {"content": content, "channel_id": THREAD if self.is_forum else "1"}


def _error(status, code, message):
    return status, {}, {"code": code, "message": message}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock = self.server
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.requests.append((self.path, message))
        mock.answering.wait(30)
        answer = mock.answers.pop(0) if mock.answers else mock.judge(self.path, self.headers, message)
        status, headers, *body = answer
        if status:
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(*body).encode() if body else b"<html>")

    def log_message(self, *_):
        pass


def eventually(condition):
    for _ in range(1500):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("It did not happen.")
