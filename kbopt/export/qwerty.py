"""The US layout, which shortcuts keep to."""

from kbopt.keyboard.keys import KEY_NAMES, QWERTY
from kbopt.keyboard.layout import Layout

_SHIFTED = '~!@#$%^&*()_+QWERTYUIOP{}|ASDFGHJKL:"ZXCVBNM<>? '

US = Layout.from_keys("us", {key: [QWERTY[key], shifted] for key, shifted in zip(KEY_NAMES, _SHIFTED, strict=True)})
