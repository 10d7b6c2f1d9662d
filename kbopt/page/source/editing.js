// What a browser does for typed text but not for a script's: it keeps the caret in view, and it can undo.

const UNDO_STEPS = 200;

/** The `input` event of text that a physical key typed. */
class KeyInput extends Event {
  constructor(text) {
    super("input");
    this.text = text;
  }
}

function insertText(field, text) {
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new KeyInput(text));
  revealCaret(field);
}

/** The caret's line ends where an unseen copy of the field does, if that holds the text up to the caret's word. */
function revealCaret(field) {
  const { value, selectionEnd, clientWidth, clientHeight, dir } = field;
  const copy = element("textarea", { className: "typed ruler", dir });
  copy.value = value.slice(0, selectionEnd + value.slice(selectionEnd).search(/\s|$/));
  copy.style.width = `${clientWidth}px`;
  document.body.append(copy);
  const bottom = copy.scrollHeight, top = bottom - copy.clientHeight;
  copy.remove();
  field.scrollTop = Math.min(top, Math.max(field.scrollTop, bottom - clientHeight));
}

/** "historyUndo" or "historyRedo", if the key asks for one. */
function historyCommand({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  if (!(ctrlKey || metaKey) || altKey) return null;
  // By the letter where the system's layout has Latin ones, else by the key.
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "");
  if (letter === "Z") return shiftKey ? "historyRedo" : "historyUndo";
  return letter === "Y" && ctrlKey && !shiftKey ? "historyRedo" : null;
}

/** Give the field's undo and redo to `obey`. Chromium's own history is one for all fields, and garbles hidden ones. */
function takeOverHistory(field, obey) {
  const take = (event, command) => {
    if (!command?.startsWith("history") || event.defaultPrevented) return;
    event.preventDefault();
    if (document.activeElement === field) obey(command);
  };
  field.addEventListener("keydown", (event) => take(event, historyCommand(event)));
  field.addEventListener("beforeinput", (event) => take(event, event.inputType));
}

/** Undo and redo, a word at a time. */
function keepHistory(field) {
  const snapshot = () => ({ text: field.value, caret: field.selectionEnd });
  let now = snapshot(), earlier = [], later = [], inWord = false;

  field.addEventListener("input", (event) => {
    const typed = event instanceof KeyInput;
    const goesOn = typed && field.value === now.text.slice(0, now.caret) + event.text + now.text.slice(now.caret);
    if (!(inWord && goesOn)) earlier = [...earlier.slice(1 - UNDO_STEPS), now];
    [now, later, inWord] = [snapshot(), [], typed && event.text !== " "];
  });
  takeOverHistory(field, (command) => {
    const [from, to] = command === "historyUndo" ? [earlier, later] : [later, earlier];
    if (!from.length) return;
    to.push(now);
    [now, inWord] = [from.pop(), false];
    field.value = now.text;
    field.setSelectionRange(now.caret, now.caret);
    revealCaret(field);
  });
}
