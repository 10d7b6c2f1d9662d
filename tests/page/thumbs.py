"""Typing on a phone's page with the browser's own touch events."""

from tests.page.actions import centre

UPRIGHT = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True, "locale": "en-US"}


class Thumbs:
    """The page's timers are the test's own, so that a slow machine makes no tap a long press."""

    def __init__(self, page):
        self.page, self._session, self._down = page, page.context.new_cdp_session(page), {}
        page.evaluate(
            """() => {
                const waiting = new Map();
                let last = 0;
                window.setTimeout = (run, _, ...values) => waiting.set(++last, () => run(...values)) && last;
                window.clearTimeout = (timer) => waiting.delete(timer);
                window.wait = () => [...waiting].map(([timer, run]) => waiting.delete(timer) && run());
            }"""
        )

    def down(self, key, thumb=0):
        self._touch("touchStart", thumb, *centre(self.page, key))

    def slide(self, x, y, thumb=0):
        self._touch("touchMove", thumb, x, y)

    def up(self, thumb=0):
        self._send("touchEnd", [self._down.pop(thumb)])

    def wait(self):
        self.page.evaluate("wait()")

    def tap(self, *keys):
        for key in keys:
            self.down(key)
            self.up()

    def type(self, text, layout):
        keys = {char: place.key for place, char in layout.chars.items()}
        for char in text:
            self.down(keys.get(char) or keys[layout.hosts[char]])
            if char not in keys:
                self.wait()
                box = self.page.locator("#bubble span", has_text=char).bounding_box()
                self.slide(box["x"] + box["width"] / 2, self._down[0]["y"])
            self.up()

    def _touch(self, kind, thumb, x, y):
        self._down[thumb] = {"id": thumb, "x": x, "y": y}
        self._send(kind, list(self._down.values()))

    def _send(self, kind, points):
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
