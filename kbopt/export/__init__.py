"""A layout as a file that a computer or a phone can install: one module a format."""

from kbopt.export.formats import Format, choose_format, export, format_for_this_system, formats_for
from kbopt.export.parts import Export, Omission, Step

__all__ = ["Export", "Format", "Omission", "Step", "choose_format", "export", "format_for_this_system", "formats_for"]
