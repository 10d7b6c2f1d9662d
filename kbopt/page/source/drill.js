// The line to type, the marks on it, and the hint below it.

const HALF_SPACE = "\u200c";

class Drill {
  #field = byId("drill-typed");
  #range = new Range();
  #board;
  #onEnd;
  #attempt = new Attempt("");
  #strokeOf = () => undefined;

  /** `onEnd` gets the result of each line, or null for one that was skipped or not typed by keys. */
  constructor(board, onEnd) {
    this.#board = board;
    this.#onEnd = onEnd;
    takeOverHistory(this.#field, () => {});
    this.#field.addEventListener("input", (event) => this.#follow(event));
    this.#field.addEventListener("blur", () => this.#attempt.pause());
    this.#field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      // Out of habit, Enter often follows a line that has just ended by itself.
      if (this.#field.value) onEnd(this.#attempt.result);
    });
    byId("drill-line").addEventListener("click", () => this.#field.focus());
    new ResizeObserver(() => this.#drawMarks()).observe(byId("drill-words"));
    document.fonts.addEventListener("loadingdone", () => this.#drawMarks());
  }

  /** `strokeOf` says how a character is typed. */
  start(line, strokeOf) {
    this.#attempt = new Attempt(line);
    this.#strokeOf = strokeOf;
    this.#field.value = "";
    // Only where letters do not join anyway, since some browsers do not join them across elements.
    const parts = line.split(/([ \u200c])/).filter(Boolean);
    const spans = parts.map((part) => element("span", { className: part === HALF_SPACE ? "half-space" : "" }, part));
    byId("drill-words").replaceChildren(...spans);
    this.draw();
  }

  #follow(event) {
    const attempt = this.#attempt, pressed = event instanceof KeyInput;
    const { value, selectionEnd } = this.#field;
    // Out of habit, Space follows a line's last word. By then the next line has begun, unless a slip is left.
    const isIdleSpace = event.text === " " && selectionEnd === value.length && (value === " " || attempt.isAtEnd);
    if (!attempt.line.length || isIdleSpace) {
      this.#field.value = attempt.line.length ? value.slice(0, -1) : "";
      return;
    }
    if (!pressed && !event.inputType?.startsWith("delete")) attempt.isTimed = false;
    attempt.follow(value, pressed, performance.now());
    if (attempt.isAtEnd && !attempt.slips.length) this.#onEnd(attempt.result);
    else this.draw();
  }

  draw() {
    const { line, reached, slips, isAtEnd } = this.#attempt;
    const [slip] = slips;
    const wanted = slip ? slip.wanted : line[reached];
    const stroke = wanted && this.#strokeOf(wanted);
    this.#field.setAttribute("aria-invalid", Boolean(slip));
    this.#board.pointAt(stroke, slip?.got && this.#strokeOf(slip.got));

    const fields = { wanted: stroke && strokeHint(wanted, stroke), got: slip?.got && charChip(slip.got) };
    const hint = !slip ? "next" : !slip.got ? "skipped" : !slip.wanted ? "extra" : "mistaken";
    const advice = slip ? [" ", say(isAtEnd ? "mendOrGoOn" : "mend")] : [];
    byId("drill-hint").replaceChildren(...(line.length ? [...phrase(hint, fields), ...advice] : [say("noWords")]));
    this.#drawMarks();
  }

  /** The marks lie behind the text, so that they part no letters. */
  #drawMarks() {
    const { line, reached, slips } = this.#attempt;
    const spots = [];
    for (const span of byId("drill-words").children) {
      let end = 0;
      for (const char of span.textContent) spots.push({ span, start: end, end: (end += char.length) });
      span.classList.toggle("done", spots.length <= reached);
    }
    const origin = byId("drill-line").getBoundingClientRect();
    const mark = (className, at) => {
      const { span, start, end } = spots[Math.min(at, line.length - 1)];
      this.#range.setStart(span.firstChild, start);
      this.#range.setEnd(span.firstChild, end);
      const { left, top, width, height } = (span.textContent === HALF_SPACE ? span : this.#range).getBoundingClientRect();
      const made = element("mark", { className });
      setProperties(made, { x: left - origin.left, y: top - origin.top, width, height });
      return made;
    };
    const caret = reached < line.length ? [mark("caret", reached)] : [];
    byId("drill-marks").replaceChildren(...slips.map(({ at }) => mark("slip", at)), ...caret);
  }
}

const charChip = (char) => element("kbd", { className: "char", ...WRITING }, drawnAs(labelOf(char)));

function keyCaps({ key, level }) {
  const caps = [...LEVELS[level], capOf(key)].flatMap((cap) => ["+", element("kbd", {}, cap)]);
  return element("bdi", { dir: "ltr" }, ...caps.slice(1));
}

/** A character, the keys that type it, and the finger. */
function strokeHint(char, stroke) {
  const { hand = "neither", finger } = KEYS[stroke.key];
  const keys = char === " " ? [] : [" ", keyCaps(stroke)];
  const by = hand === "neither" ? [] : [` (${say("byFinger", { hand: say(`${hand}Hand`), finger: say(`${finger}Finger`) })})`];
  return element("span", {}, charChip(char), ...keys, ...by);
}
