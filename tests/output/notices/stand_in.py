"""A service on loopback that takes notices as JSON."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PASSWORD, TOKEN = "hunter2-password", "T0KEN-in-the-path"


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.notices, self.status = [], 200
        self.reached, self.may_answer = threading.Event(), threading.Event()
        self.may_answer.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.may_answer.set()
        self.shutdown()
        self.server_close()

    def address(self):
        return f"json://me:{PASSWORD}@127.0.0.1:{self.server_port}/{TOKEN}"

    def titles(self):
        return [notice["title"] for notice in self.notices]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        notice = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.status == 200:
            self.server.notices.append(notice)
        self.server.reached.set()
        self.server.may_answer.wait()
        self.send_response(self.server.status)
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"ok")

    def log_message(self, *_):
        pass
