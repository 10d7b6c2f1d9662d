// The drawn keyboard, and the ways to choose two keys on it: a drag, two clicks, or the arrow keys and Enter.

const DRAG_PIXELS = 6;

class Board {
  #root = byId("board");
  #buttons;
  #onSwap;
  #view = null;
  #heldLevel = null;
  #picked = null;
  #drag = null;

  constructor(onSwap) {
    this.#onSwap = onSwap;
    this.#buttons = KEYS.map(({ name }, key) => {
      const button = element(
        "button",
        { id: name, type: "button", className: "key", tabIndex: name === "AC01" ? 0 : -1 },
        element("span", { className: "cap" }),
        // Right to left, so that a bracket faces the way it will in Persian text.
        element("span", { className: "shifted", ...WRITING }),
        element("span", { className: "main", ...WRITING }),
      );
      button.addEventListener("focus", () => this.#buttons.forEach((each) => (each.tabIndex = each === button ? 0 : -1)));
      button.addEventListener("keydown", (event) => this.#navigate(key, event));
      if (key === SPACE) button.setAttribute("aria-disabled", true);
      else this.#makeMovable(button, key);
      return button;
    });
    this.#root.append(...this.#buttons);
  }

  /** Draw `chars` at `level` on the keys of `keyboard`, shaded by their `loads`. */
  show(view) {
    this.#view = view;
    const { chars, keyboard, loads } = view;
    const left = Math.min(...keyboard.map(({ x, width }) => x - width / 2));
    const top = Math.min(...keyboard.map(({ y }) => y));
    setProperties(this.#root, {
      columns: Math.max(...keyboard.map(({ x, width }) => x + width / 2)) - left,
      rows: Math.max(...keyboard.map(({ y }) => y)) - top + 1,
    });
    this.#buttons.forEach((button, key) => {
      const { x, y, width, resting } = keyboard[key];
      const share = loads[key] / Math.max(1, ...loads);
      setProperties(button, { left: x - width / 2 - left, top: y - top, width, share });
      button.classList.toggle("wide", width > 2);
      button.classList.toggle("resting", resting);
      button.classList.toggle("moved", !sameKey(chars[key], TABLES.layout.chars[key]));
    });
    this.#label();
    this.#pick(null);
  }

  /** Show the level of the modifiers that the typist is holding. */
  holdLevel(level) {
    const held = level !== "plain" && this.#view.chars.some((levels) => levels[level]) ? level : null;
    if (held === this.#heldLevel) return;
    this.#heldLevel = held;
    this.#label();
  }

  press(key, down) {
    this.#buttons[key]?.classList.toggle("down", down);
  }

  release() {
    this.#mark("down", null);
    this.holdLevel(null);
  }

  /** Outline the stroke to make, and mark the one that was made in its place. */
  pointAt(next, wrong) {
    this.#mark("next", next?.key);
    this.#mark("with-shift", next?.level === "shift" ? next.key : null);
    this.#mark("wrong", wrong?.key);
  }

  #mark(name, key) {
    this.#buttons.forEach((button, index) => button.classList.toggle(name, index === key));
  }

  #label() {
    const level = this.#heldLevel ?? this.#view.level;
    this.#buttons.forEach((button, key) => {
      const levels = this.#view.chars[key];
      const shown = { main: levels[level] === " " ? "" : levels[level], shifted: level === "plain" ? levels.shift : "" };
      for (const [part, text] of Object.entries(shown)) {
        const span = button.querySelector(`.${part}`);
        span.textContent = drawnAs(labelOf(text));
        span.classList.toggle("long", span.textContent.length > 2);
      }
      button.querySelector(".cap").textContent = capOf(key);
      const spoken = [`${capOf(key)}: ${labelOf(levels[level]) || say("empty")}`];
      if (shown.shifted) spoken.push(`Shift: ${labelOf(shown.shifted)}`);
      button.setAttribute("aria-label", spoken.join(", "));
    });
  }

  #pick(key) {
    this.#picked = key;
    this.#buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === key));
  }

  #choose(key) {
    if (this.#picked === null) this.#pick(key);
    else if (this.#picked === key) this.#pick(null);
    else this.#onSwap(this.#picked, key);
  }

  #navigate(key, event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { keyboard } = this.#view;
    const nearestOn = (line) => {
      const offset = (other) => Math.abs(keyboard[other].x - keyboard[key].x);
      return [...KEYS.keys()].filter((other) => KEYS[other].line === line).sort((a, b) => offset(a) - offset(b))[0];
    };
    const { line } = KEYS[key];
    const moves = { ArrowLeft: key - 1, ArrowRight: key + 1, ArrowUp: nearestOn(line - 1), ArrowDown: nearestOn(line + 1) };
    if (event.key in moves) {
      event.preventDefault();
      this.#buttons[moves[event.key]]?.focus();
    } else if (event.key === "Escape") {
      this.#endDrag();
      this.#pick(null);
    }
  }

  #makeMovable(button, key) {
    let dragged = false;
    button.addEventListener("click", (event) => {
      if (!dragged || !event.detail) this.#choose(key);
    });
    button.addEventListener("pointerdown", (event) => {
      dragged = false;
      // A finger or a pen that moves is scrolling the page.
      if (event.button !== 0 || event.pointerType !== "mouse") return;
      this.#drag = { key, pointer: event.pointerId, x: event.pageX, y: event.pageY };
      button.setPointerCapture(event.pointerId);
    });
    button.addEventListener("pointermove", (event) => {
      if (this.#drag?.pointer !== event.pointerId) return;
      const dx = event.pageX - this.#drag.x, dy = event.pageY - this.#drag.y;
      dragged ||= Math.hypot(dx, dy) > DRAG_PIXELS;
      if (!dragged) return;
      button.style.translate = `${dx}px ${dy}px`;
      this.#mark("dragged", key);
      this.#mark("target", this.#targetAt(event));
    });
    button.addEventListener("pointerup", (event) => {
      if (this.#drag?.pointer !== event.pointerId) return;
      const target = this.#targetAt(event);
      this.#endDrag();
      if (dragged && target !== undefined) this.#onSwap(key, target);
    });
    button.addEventListener("lostpointercapture", (event) => {
      if (this.#drag?.pointer === event.pointerId) this.#endDrag();
    });
  }

  #targetAt({ clientX, clientY }) {
    const keys = document.elementsFromPoint(clientX, clientY).map((node) => this.#buttons.indexOf(node));
    return keys.find((key) => key >= 0 && key !== SPACE && key !== this.#drag.key);
  }

  #endDrag() {
    this.#buttons[this.#drag?.key]?.style.removeProperty("translate");
    this.#drag = null;
    this.#mark("dragged", null);
    this.#mark("target", null);
  }
}

// The font gives a lone heh its two-eyed shape, and its rial sign is too dense to read on a key.
function drawnAs(label) {
  return label === "ه" ? "\ufee9" : label.replaceAll("\ufdfc", "ریال");
}
