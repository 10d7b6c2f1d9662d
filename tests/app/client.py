"""A running app, and the requests that its page makes. The benchmark uses this too."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import chain
from urllib.parse import urlencode, urlsplit

JOB = {
    "text": "general",
    "senders": [],
    "known": "standard",
    "moves": 4,
    "keep_latin": True,
    "pins": {},
    "model": "full",
    "keyboard": None,
    "pair_table": None,
    "weights": {},
    "max_loads": {},
    "time_limit": 600,
}


class App:
    def __init__(self, process, temporary):
        self.process, self.temporary = process, temporary
        self.address = process.stdout.readline().strip()
        parts = urlsplit(self.address)
        self.port, self.root = parts.port, parts.path

    def request(self, path, body=None, headers=(), **query):
        """A path that begins with a slash gets no token. A body that is a dict is those changes to `JOB`."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=300)
        target = (path if path.startswith("/") else self.root + path) + f"?{urlencode(query)}" * bool(query)
        body = json.dumps(JOB | body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", target, body, {"Connection": "close", **dict(headers)})
        return connection.getresponse()

    def ask(self, path, body=None, **query):
        """The last line of the answer."""
        with self.request(path, body, **query) as response:
            last = json.loads(response.readlines()[-1])
        return last.get("answer", last) if isinstance(last, dict) else last

    def count(self, *files, **query):
        """Each file is a name and its bytes."""
        listing = json.dumps([(name, len(content)) for name, content in files]).encode() + b"\n"
        return self.ask("texts", chain([listing], (content for _, content in files)), **query)

    def upload(self, name, content):
        return self.ask("files", content.encode() if isinstance(content, str) else content, name=name)["id"]


@contextmanager
def running_app(temporary):
    """Its working folder is also its folder for temporary files."""
    command = [sys.executable, "-m", "kbopt", "app", "--no-browser"]
    env = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen(command, cwd=temporary, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield App(process, temporary)
        finally:
            process.terminate()
