"""The US layout, and where a layout has its shortcuts."""

from string import ascii_lowercase

from kbopt.keyboard.key_codes import KEY_CODES
from kbopt.keyboard.keys import QWERTY
from kbopt.keyboard.layout import Layout

US_KEYS = tuple(QWERTY)
NUMBER_ROW, TOP_ROW, HOME_ROW, BOTTOM_ROW = (
    tuple(key for key in US_KEYS if key.startswith(row)) for row in ("AE", "AD", "AC", "AB")
)
US = Layout.from_keys("us", {key: list(codes.qwerty) for key, codes in KEY_CODES.items()})


def is_latin(layout: Layout) -> bool:
    """Whether it types most of a to z with no modifier, so that it can have the shortcuts on those letters."""
    return len(set(map(layout.get, layout.key_names)) & set(ascii_lowercase)) > len(ascii_lowercase) / 2


def shortcut_keys(layout: Layout, keys: tuple[str, ...]) -> dict[str, str]:
    """For each of `keys`, the one that it stands for in shortcuts. No two stand for the same.

    In a Latin layout Ctrl+C goes with the letter c, as in Dvorak. In any other it stays on QWERTY's key.
    """
    homes = {cap: key for key, cap in QWERTY.items()} if is_latin(layout) else {}
    roles = {key: homes.pop(char) for key in keys if (char := layout.get(key)) in homes}
    roles |= {key: key for key in keys if key not in roles and key not in roles.values()}
    left_over = (key for key in keys if key not in roles.values())
    return roles | dict(zip((key for key in keys if key not in roles), left_over, strict=True))
