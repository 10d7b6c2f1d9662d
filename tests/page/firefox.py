"""Drives a stock Firefox, which Playwright cannot, through WebDriver BiDi. It has the calls that the tests make."""

import json
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

# WebDriver names a key by what it types on a US keyboard, and any other by a code of its own.
KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Control": "\ue009",
    "Alt": "\ue00a",
    "AltLeft": "\ue00a",
    "AltRight": "\ue052",
    "Meta": "\ue03d",
    "End": "\ue010",
    "Home": "\ue011",
    "ArrowLeft": "\ue012",
    "ArrowRight": "\ue014",
    "Space": " ",
}
# With no names to look up, its background services reach nothing.
PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "intl.accept_languages": "en-US"}
START_SECONDS = 60


@contextmanager
def launch(program, profile):
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            server, deadline = profile / "WebDriverBiDiServer.json", time.monotonic() + START_SECONDS
            while not (server.exists() and server.stat().st_size):
                assert process.poll() is None and time.monotonic() < deadline, "Firefox did not start"
                time.sleep(0.1)
            address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(server.read_text()))
            with connect(address, proxy=None, max_size=None) as socket:
                faults = []
                _send(socket, faults, "session.new", capabilities={})
                _send(socket, faults, "session.subscribe", events=["log.entryAdded"])
                yield Tab(socket, faults)
        finally:
            process.terminate()


def _send(socket, faults, method, **params):
    socket.send(json.dumps({"id": 1, "method": method, "params": params}))
    while (message := json.loads(socket.recv(START_SECONDS)))["type"] == "event":
        if message["params"]["level"] == "error":
            faults.append(message["params"]["text"])
    assert message["type"] == "success", message
    return message["result"]


class Tab:
    def __init__(self, socket, faults):
        self.socket, self.faults, self.keyboard = socket, faults, Keyboard(self)
        self.id = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        return _send(self.socket, self.faults, method, **params)

    def close(self):
        self.send("browsingContext.close", context=self.id)

    def bring_to_front(self):
        self.send("browsingContext.activate", context=self.id)

    def act(self, device, *actions):
        self.send("input.performActions", context=self.id, actions=[{"type": device, "id": device, "actions": actions}])

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.id, url=url, wait="complete")

    def set_viewport_size(self, size):
        self.send("browsingContext.setViewport", context=self.id, viewport=size)

    def evaluate(self, expression):
        script = f"Promise.resolve({expression}).then((value) => JSON.stringify([value]))"
        answer = self.send("script.evaluate", expression=script, target={"context": self.id}, awaitPromise=True)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])[0]

    def eval_on_selector(self, selector, function):
        return self.evaluate(f"({function})(document.querySelector({json.dumps(selector)}))")

    def click(self, selector):
        self.eval_on_selector(selector, "node => node.scrollIntoView({block: 'nearest'})")
        box = self.eval_on_selector(selector, "node => node.getBoundingClientRect()")
        middle = {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act("pointer", {"type": "pointerMove", **middle}, *presses)

    def input_value(self, selector):
        return self.eval_on_selector(selector, "node => node.value")

    def text_content(self, selector):
        return self.eval_on_selector(selector, "node => node.textContent")

    def get_attribute(self, selector, name):
        return self.eval_on_selector(selector, f"node => node.getAttribute({json.dumps(name)})")


class Keyboard:
    def __init__(self, tab):
        self.tab = tab

    def down(self, key):
        self.tab.act("key", _action("keyDown", key))

    def up(self, key):
        self.tab.act("key", _action("keyUp", key))

    def press(self, chord):
        keys = chord.split("+")
        self.tab.act("key", *(_action("keyDown", key) for key in keys), *(_action("keyUp", key) for key in keys[::-1]))

    def type(self, text):
        self.tab.act("key", *(_action(kind, key) for key in text for kind in ("keyDown", "keyUp")))


def _action(kind, key):
    return {"type": kind, "value": KEYS.get(key) or key.removeprefix("Key").removeprefix("Digit").lower()}
