"""Each key that can type on more than one system, with what each system calls it."""

from typing import NamedTuple


class Codes(NamedTuple):
    qwerty: str
    """What the US layout types there, plain and with Shift."""
    browser: str
    """`KeyboardEvent.code`."""
    scan_code: int
    virtual_key: int
    """Windows' number for it under the US layout. Keyman uses it too."""
    virtual_key_name: str
    keyman: str | None
    macos: int | None


KEY_CODES = {
    "TLDE": Codes("`~", "Backquote", 0x29, 0xC0, "OEM_3", "K_BKQUOTE", 50),
    "AE01": Codes("1!", "Digit1", 0x02, 0x31, "1", "K_1", 18),
    "AE02": Codes("2@", "Digit2", 0x03, 0x32, "2", "K_2", 19),
    "AE03": Codes("3#", "Digit3", 0x04, 0x33, "3", "K_3", 20),
    "AE04": Codes("4$", "Digit4", 0x05, 0x34, "4", "K_4", 21),
    "AE05": Codes("5%", "Digit5", 0x06, 0x35, "5", "K_5", 23),
    "AE06": Codes("6^", "Digit6", 0x07, 0x36, "6", "K_6", 22),
    "AE07": Codes("7&", "Digit7", 0x08, 0x37, "7", "K_7", 26),
    "AE08": Codes("8*", "Digit8", 0x09, 0x38, "8", "K_8", 28),
    "AE09": Codes("9(", "Digit9", 0x0A, 0x39, "9", "K_9", 25),
    "AE10": Codes("0)", "Digit0", 0x0B, 0x30, "0", "K_0", 29),
    "AE11": Codes("-_", "Minus", 0x0C, 0xBD, "OEM_MINUS", "K_HYPHEN", 27),
    "AE12": Codes("=+", "Equal", 0x0D, 0xBB, "OEM_PLUS", "K_EQUAL", 24),
    "AD01": Codes("qQ", "KeyQ", 0x10, 0x51, "Q", "K_Q", 12),
    "AD02": Codes("wW", "KeyW", 0x11, 0x57, "W", "K_W", 13),
    "AD03": Codes("eE", "KeyE", 0x12, 0x45, "E", "K_E", 14),
    "AD04": Codes("rR", "KeyR", 0x13, 0x52, "R", "K_R", 15),
    "AD05": Codes("tT", "KeyT", 0x14, 0x54, "T", "K_T", 17),
    "AD06": Codes("yY", "KeyY", 0x15, 0x59, "Y", "K_Y", 16),
    "AD07": Codes("uU", "KeyU", 0x16, 0x55, "U", "K_U", 32),
    "AD08": Codes("iI", "KeyI", 0x17, 0x49, "I", "K_I", 34),
    "AD09": Codes("oO", "KeyO", 0x18, 0x4F, "O", "K_O", 31),
    "AD10": Codes("pP", "KeyP", 0x19, 0x50, "P", "K_P", 35),
    "AD11": Codes("[{", "BracketLeft", 0x1A, 0xDB, "OEM_4", "K_LBRKT", 33),
    "AD12": Codes("]}", "BracketRight", 0x1B, 0xDD, "OEM_6", "K_RBRKT", 30),
    "BKSL": Codes("\\|", "Backslash", 0x2B, 0xDC, "OEM_5", "K_BKSLASH", 42),
    "AC01": Codes("aA", "KeyA", 0x1E, 0x41, "A", "K_A", 0),
    "AC02": Codes("sS", "KeyS", 0x1F, 0x53, "S", "K_S", 1),
    "AC03": Codes("dD", "KeyD", 0x20, 0x44, "D", "K_D", 2),
    "AC04": Codes("fF", "KeyF", 0x21, 0x46, "F", "K_F", 3),
    "AC05": Codes("gG", "KeyG", 0x22, 0x47, "G", "K_G", 5),
    "AC06": Codes("hH", "KeyH", 0x23, 0x48, "H", "K_H", 4),
    "AC07": Codes("jJ", "KeyJ", 0x24, 0x4A, "J", "K_J", 38),
    "AC08": Codes("kK", "KeyK", 0x25, 0x4B, "K", "K_K", 40),
    "AC09": Codes("lL", "KeyL", 0x26, 0x4C, "L", "K_L", 37),
    "AC10": Codes(";:", "Semicolon", 0x27, 0xBA, "OEM_1", "K_COLON", 41),
    "AC11": Codes("'\"", "Quote", 0x28, 0xDE, "OEM_7", "K_QUOTE", 39),
    "AB01": Codes("zZ", "KeyZ", 0x2C, 0x5A, "Z", "K_Z", 6),
    "AB02": Codes("xX", "KeyX", 0x2D, 0x58, "X", "K_X", 7),
    "AB03": Codes("cC", "KeyC", 0x2E, 0x43, "C", "K_C", 8),
    "AB04": Codes("vV", "KeyV", 0x2F, 0x56, "V", "K_V", 9),
    "AB05": Codes("bB", "KeyB", 0x30, 0x42, "B", "K_B", 11),
    "AB06": Codes("nN", "KeyN", 0x31, 0x4E, "N", "K_N", 45),
    "AB07": Codes("mM", "KeyM", 0x32, 0x4D, "M", "K_M", 46),
    "AB08": Codes(",<", "Comma", 0x33, 0xBC, "OEM_COMMA", "K_COMMA", 43),
    "AB09": Codes(".>", "Period", 0x34, 0xBE, "OEM_PERIOD", "K_PERIOD", 47),
    "AB10": Codes("/?", "Slash", 0x35, 0xBF, "OEM_2", "K_SLASH", 44),
    "SPCE": Codes("  ", "Space", 0x39, 0x20, "SPACE", "K_SPACE", 49),
    # Apple's ISO keyboards swap the codes of this key and TLDE.
    "LSGT": Codes("", "IntlBackslash", 0x56, 0xE2, "OEM_102", "K_oE2", 10),
    # The Japanese and Brazilian keys. Those that the US layout gives no virtual key take spare ones.
    "AE13": Codes("", "IntlYen", 0x7D, 0xE1, "OEM_AX", None, 93),
    "AB11": Codes("", "IntlRo", 0x73, 0xC1, "ABNT_C1", "K_?C1", 94),
    "HENK": Codes("", "Convert", 0x79, 0xDF, "OEM_8", None, None),
    "MUHE": Codes("", "NonConvert", 0x7B, 0xEB, "OEM_PA1", None, None),
}
