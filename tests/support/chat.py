"""A chat service on loopback, which keeps what is posted to it."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

TOKEN = "not-a-real-token"


class Chat(HTTPServer):
    """It gives the `answers`, each a status and headers, and after them takes every post."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.asked, self.posts, self.answers = [], [], []
        self.host = f"127.0.0.1:{self.server_port}"
        self.discord = f"http://{self.host}/api/webhooks/1/{TOKEN}"
        self.slack = f"http://{self.host}/services/T1/B1/{TOKEN}"

    @property
    def lines(self):
        """Of each post, without its link."""
        return [(each.get("content") or each["text"]).split("\n")[:-1] for each in self.posts]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, headers = self.server.answers.pop(0) if self.server.answers else (204, {})
        self.server.asked.append(self.path)
        self.server.posts += [body] * (status in (204, None))
        if status is None:
            # Until the sender hangs up.
            self.rfile.read(1)
            return
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def listening():
    with Chat() as chat:
        threading.Thread(target=chat.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield chat
        finally:
            chat.shutdown()
