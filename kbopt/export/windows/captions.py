"""What the menus of Windows call the keys in shortcuts, by scan code."""

CAPTIONS = {
    0x01: "Esc", 0x0E: "Backspace", 0x0F: "Tab", 0x1C: "Enter", 0x1D: "Ctrl", 0x2A: "Shift", 0x36: "Right Shift",
    0x37: "Num *", 0x38: "Alt", 0x39: "Space", 0x3A: "Caps Lock", 0x45: "Pause", 0x46: "Scroll Lock",
    0x53: "Num Del", 0x54: "Sys Req",
    **{code: f"F{number}" for number, code in enumerate((*range(0x3B, 0x45), 0x57, 0x58, *range(0x7C, 0x88)), 1)},
    **{code: f"Num {cap}" for code, cap in enumerate("789-456+1230", 0x47)},
}  # fmt: skip
EXTENDED_CAPTIONS = {
    0x1C: "Num Enter", 0x1D: "Right Ctrl", 0x35: "Num /", 0x37: "Prnt Scrn", 0x38: "Right Alt", 0x45: "Num Lock",
    0x46: "Break", 0x47: "Home", 0x48: "Up", 0x49: "Page Up", 0x4B: "Left", 0x4D: "Right", 0x4F: "End", 0x50: "Down",
    0x51: "Page Down", 0x52: "Insert", 0x53: "Delete", 0x54: "<00>", 0x56: "Help", 0x5B: "Left Windows",
    0x5C: "Right Windows", 0x5D: "Application",
}  # fmt: skip
