// Physical keys type the layout, whichever layout the system has active.

const KEY_BY_CODE = new Map(KEYS.map(({ code }, key) => [code, key]));

// A system layout without AltGr, such as the US one, reports the right Alt key as a plain Alt.
let rightAltHeld = false;

/** The level that the held modifiers choose, or null if they make a shortcut. */
function levelOf(event) {
  const { ctrlKey, altKey, shiftKey, metaKey } = event;
  const apple = /Mac|iPhone|iPad/.test(navigator.platform);
  if (metaKey || (apple && ctrlKey && altKey)) return null;
  if (ctrlKey && !altKey) return shiftKey ? "ctrl_shift" : null;
  // AltGr is Ctrl+Alt on Windows, and either Option key on a Mac.
  if (event.getModifierState("AltGraph") || (altKey && (ctrlKey || apple || rightAltHeld))) {
    return shiftKey ? "altgr_shift" : "altgr";
  }
  if (altKey) return null;
  return shiftKey ? "shift" : "plain";
}

/** Make `field` type the layout that `currentChars` gives, and show each press on `board`. */
function typeLayoutIn(field, currentChars, board) {
  const follow = (event) => {
    const down = event.type === "keydown";
    field.readOnly = false;
    if (event.code === "AltRight") {
      event.preventDefault(); // It would open the browser's menu.
      rightAltHeld = down;
    }
    // A Mac reports no release of a key that was pressed with Command.
    if (event.key === "Meta") board.release();
    board.press(KEY_BY_CODE.get(event.code), down);
    board.holdLevel(levelOf(event));
  };

  field.addEventListener("keyup", follow);
  field.addEventListener("keydown", (event) => {
    follow(event);
    const key = KEY_BY_CODE.get(event.code), level = levelOf(event);
    if (key === undefined || level === null) return;
    const text = currentChars()[key][level];
    // An empty Ctrl+Shift place is left to shortcuts such as redo, and an empty Space or Enter to the system.
    if (!text && (level === "ctrl_shift" || KEYS[key].isCommand)) return;
    event.preventDefault();
    if (text) insertText(field, text);
    // A dead key of the system's layout cannot be cancelled, but it puts no accent into a field that is read-only.
    field.readOnly = event.key === "Dead" || event.key === "Process";
  });
  field.addEventListener("blur", () => {
    field.readOnly = rightAltHeld = false;
    board.release();
  });
}
