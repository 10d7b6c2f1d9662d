"""kbopt finds the Persian keyboard layout that types a text with the least effort, and proves it."""

import lazy_loader

# The names in __init__.pyi are imported on first use, so that `kbopt --help` and `kbopt.ga` do not wait for numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
