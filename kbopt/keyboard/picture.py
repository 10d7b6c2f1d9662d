"""A layout as a picture in a notebook."""

from collections.abc import Collection, Mapping
from html import escape

from kbopt.files import builtin_names, one_line
from kbopt.keyboard.characters import label
from kbopt.keyboard.geometry import DEFAULT_KEYBOARD, Keyboard, load_keyboard
from kbopt.keyboard.keys import cap_of

_UNIT, _GAP = 44, 3
_DARKEST = 0.75


def notebook_html(*parts: str) -> str:
    """The classes keep a notebook from reading a $ in a user's name as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore" dir="ltr">{"".join(parts)}</div>'


def caption(name: str, remark: str = "") -> str:
    return f"<p><b><bdi>{escape(one_line(name))}</bdi></b> {escape(one_line(remark))}</p>"


def fitting_board(keys: Collection[str], is_phone: bool = False) -> Keyboard:
    """The built-in board that lacks the fewest of these keys."""
    if is_phone:
        return load_keyboard("phone").with_rows_for(keys)
    boards = map(load_keyboard, [DEFAULT_KEYBOARD, *builtin_names("keyboard")])
    return min(boards, key=lambda board: len(set(keys) - board.keys.keys()))


def picture(chars: Mapping[str, list[str]], keyboard: Keyboard, shades: Mapping[str, float] | None = None) -> str:
    """An SVG of the plain and Shift characters of `Layout.keys`, with each key shaded from 0 to 1."""
    lefts = {name: key.x - keyboard.width(name) / 2 for name, key in keyboard.keys.items()}
    left, top = min(lefts.values()), min(key.y for key in keyboard.keys.values())
    width = _UNIT * (max(x + keyboard.width(name) for name, x in lefts.items()) - left)
    height = _UNIT * (max(key.y for key in keyboard.keys.values()) + 1 - top)
    keys = (
        f'<g transform="translate({_UNIT * (lefts[name] - left):g} {_UNIT * (key.y - top):g})">'
        f"{_key(name, chars.get(name, []), _UNIT * keyboard.width(name) - _GAP, (shades or {}).get(name, 0))}</g>"
        for name, key in keyboard.keys.items()
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 {width:g} {height:g}" width="{width:g}" role="img" '
        f'style="max-width:100%" font-family="sans-serif" direction="ltr">{"".join(keys)}</svg>'
    )


def _key(name: str, chars: list[str], width: float, shade: float) -> str:
    box = f'<rect width="{width:g}" height="{_UNIT - _GAP}" rx="4"'
    plain, shift = map(label, [*chars, "", ""][:2])
    return (
        f'{box} fill="#fff" stroke="#aaa"/>{box} fill="#4a9ad4" fill-opacity="{_DARKEST * shade:.2f}"/>'
        f'<text x="3" y="9" font-size="7" fill="#666">{escape(cap_of(name))}</text>'
        f'<text x="{width - 3:g}" y="13" font-size="{11 if len(shift) < 3 else 7}" fill="#444" text-anchor="end">'
        f"{escape(shift)}</text>"
        f'<text x="{width / 2 - 2:g}" y="31" font-size="{18 if len(plain) < 3 else 9}" fill="#000" '
        f'text-anchor="middle">{escape(plain)}</text>'
    )
