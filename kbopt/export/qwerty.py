"""The US layout, and where a layout has its shortcuts."""

from string import ascii_lowercase

from kbopt.keyboard.keys import SPACE
from kbopt.keyboard.layout import Layout


def _row(prefix: str, length: int) -> tuple[str, ...]:
    return tuple(f"{prefix}{column:02}" for column in range(1, length + 1))


NUMBER_ROW, TOP_ROW, HOME_ROW, BOTTOM_ROW = _row("AE", 12), _row("AD", 12), _row("AC", 11), _row("AB", 10)
US_KEYS = ("TLDE", *NUMBER_ROW, *TOP_ROW, "BKSL", *HOME_ROW, *BOTTOM_ROW, SPACE)
_PLAIN = "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./ "
_SHIFTED = '~!@#$%^&*()_+QWERTYUIOP{}|ASDFGHJKL:"ZXCVBNM<>? '

US = Layout.from_keys("us", {key: chars for key, *chars in zip(US_KEYS, _PLAIN, _SHIFTED, strict=True)})


def is_latin(layout: Layout) -> bool:
    """Whether it types most of a to z with no modifier, so that it can have the shortcuts on those letters."""
    return len(set(map(layout.get, layout.key_names)) & set(ascii_lowercase)) > len(ascii_lowercase) / 2


def shortcut_keys(layout: Layout, keys: tuple[str, ...]) -> dict[str, str]:
    """For each of `keys`, the one that it stands for in shortcuts. No two stand for the same.

    In a Latin layout Ctrl+C goes with the letter c, as in Dvorak. In any other it stays on QWERTY's key.
    """
    homes = dict(zip(_PLAIN, US_KEYS, strict=True)) if is_latin(layout) else {}
    roles = {key: homes.pop(char) for key in keys if (char := layout.get(key)) in homes}
    roles |= {key: key for key in keys if key not in roles and key not in roles.values()}
    left_over = (key for key in keys if key not in roles.values())
    return roles | dict(zip((key for key in keys if key not in roles), left_over, strict=True))
