"""A layout's language, in the forms that the systems ask for."""

import locale

import babel
import langcodes

from kbopt.keyboard import characters
from kbopt.keyboard.layout import Layout

PERSIAN_LOCALE = 0x0429
DEFAULT_LOCALE = 0x0409  # The one that every Windows has.
_NAMES = babel.Locale.parse(locale.windows_locale[DEFAULT_LOCALE])


def language_code(layout: Layout) -> str:
    """The tag without its script and country: two or three letters."""
    code = langcodes.get(layout.language).language or ""
    return code if code.isalpha() else "und"


def three_letter_code(layout: Layout) -> str:
    code = language_code(layout)
    return code if len(code) == 3 else langcodes.get(code).to_alpha3()


def language_name(layout: Layout) -> str:
    return _name_of(language_code(layout))


def is_right_to_left(layout: Layout) -> bool:
    return characters.is_right_to_left("".join(map(layout.get, layout.key_names)))


def windows_locale(layout: Layout) -> int:
    """The id of its language and country, or of its language. Failing that, of one that runs in the same direction."""
    code, country = language_code(layout), langcodes.get(layout.language).territory
    own = [
        (name != f"{code}_{country}", id) for id, name in locale.windows_locale.items() if name.startswith(f"{code}_")
    ]
    return min(own)[1] if own else PERSIAN_LOCALE if is_right_to_left(layout) else DEFAULT_LOCALE


def windows_locale_tag(layout: Layout) -> str:
    return locale.windows_locale[windows_locale(layout)].replace("_", "-")


def windows_language_name(layout: Layout) -> str:
    """As Windows lists the locale, such as Persian (Iran)."""
    code, country = windows_locale_tag(layout).split("-")
    return f"{_name_of(code)} ({_NAMES.territories.get(country, country)})"


def _name_of(code: str) -> str:
    return str(_NAMES.languages.get(code, code))
