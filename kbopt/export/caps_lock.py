"""What Caps Lock does: it swaps a small letter with the capital on its Shift, and changes nothing else."""

from kbopt.keyboard.layout import Layout, Level, Place

_SHIFTED = {Level.PLAIN: Level.SHIFT, Level.ALTGR: Level.ALTGR_SHIFT}


def has_capital(layout: Layout, key: str, level: Level = Level.PLAIN) -> bool:
    return level in _SHIFTED and layout.get(key, level).islower() and layout.get(key, _SHIFTED[level]).isupper()


def locked(layout: Layout) -> Layout:
    """What the keys type while Caps Lock is on."""
    chars = dict(layout.chars)
    for small in layout.chars:
        if has_capital(layout, *small):
            capital = Place(small.key, _SHIFTED[small.level])
            chars[small], chars[capital] = chars[capital], chars[small]
    return Layout(layout.name, chars)
