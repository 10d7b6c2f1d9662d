"""What the server keeps between requests."""

import secrets
import threading

from kbopt.errors import InputError


class Shelf[Thing]:
    """Things under random ids. None ever changes, so tabs cannot mix their work. The longest unused goes first."""

    def __init__(self, room: int, when_gone: str) -> None:
        self._room, self._when_gone = room, when_gone
        self._things: dict[str, Thing] = {}
        self._lock = threading.Lock()

    def add(self, thing: Thing) -> str:
        with self._lock:
            self._things[name := secrets.token_hex(12)] = thing
            if len(self._things) > self._room:
                del self._things[next(iter(self._things))]
        return name

    def __getitem__(self, name: str) -> Thing:
        with self._lock:
            if name not in self._things:
                raise InputError(self._when_gone)
            self._things[name] = thing = self._things.pop(name)
        return thing
