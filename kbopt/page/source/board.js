// The drawn keyboard, and the ways to choose two keys on it: a drag, two clicks, or the arrow keys and Enter.

const DRAG_PIXELS = 6;

const DRAWN = [...KEYS.keys()].filter((key) => KEYS[key].row);

class Board {
  #root = byId("board");
  /** By key. Those that the board lacks are left out. */
  #buttons = [];
  #onSwap;
  #view = null;
  #heldLevel = null;
  #picked = null;
  #drag = null;

  constructor(onSwap) {
    this.#onSwap = onSwap;
    const keys = DRAWN.map((key) => KEYS[key]);
    const left = Math.min(...keys.map(({ x, width }) => x - width / 2)), top = Math.min(...keys.map(({ y }) => y));
    setProperties(this.#root, {
      columns: Math.max(...keys.map(({ x, width }) => x + width / 2)) - left,
      rows: Math.max(...keys.map(({ y }) => y)) - top + 1,
    });
    const first = DRAWN.find((key) => KEYS[key].resting) ?? DRAWN[0];
    for (const key of DRAWN) {
      const { name, x, y, width, resting } = KEYS[key];
      const button = element(
        "button",
        { id: name, type: "button", className: "key", tabIndex: key === first ? 0 : -1 },
        element("span", { className: "cap" }),
        // In the language's direction, so that a bracket faces the way it will in text.
        element("span", { className: "shifted", ...WRITING }),
        element("span", { className: "main", ...WRITING }),
      );
      setProperties(button, { left: x - width / 2 - left, top: y - top, width });
      button.classList.toggle("wide", width > 2);
      button.classList.toggle("resting", resting);
      button.addEventListener("focus", () => this.#buttons.forEach((each) => (each.tabIndex = each === button ? 0 : -1)));
      button.addEventListener("keydown", (event) => this.#navigate(key, event));
      this.#makeMovable(button, key);
      this.#root.append((this.#buttons[key] = button));
    }
  }

  /** Draw `chars` at `level`, shaded by their `loads`, with a dot where they differ from `before`. */
  show(view) {
    this.#view = view;
    const { chars, before, loads } = view;
    this.#buttons.forEach((button, key) => {
      setProperties(button, { share: loads[key] / Math.max(1, ...loads) });
      button.classList.toggle("moved", !sameKey(chars[key], before[key]));
      button.setAttribute("aria-disabled", !this.#mayMove(key));
    });
    this.#label();
    this.#pick(null);
  }

  #mayMove(key) {
    const { maySwap, chars } = this.#view;
    return maySwap && key !== SPACE && (!KEYS[key].isCommand || typesSomething(chars[key]));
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
      Object.assign(button.querySelector(".cap"), { textContent: capOf(key), className: capOf(key).length > 1 ? "cap long" : "cap" });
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
    const { x, y, row } = KEYS[key];
    const nearest = (isThatWay) => {
      const distance = (other) => Math.hypot(KEYS[other].x - x, KEYS[other].y - y);
      return DRAWN.filter((other) => isThatWay(KEYS[other])).sort((a, b) => distance(a) - distance(b))[0];
    };
    const moves = {
      ArrowLeft: (other) => other.row === row && other.x < x,
      ArrowRight: (other) => other.row === row && other.x > x,
      ArrowUp: (other) => other.row !== row && other.y < y,
      ArrowDown: (other) => other.row !== row && other.y > y,
    };
    if (event.key in moves) {
      event.preventDefault();
      this.#buttons[nearest(moves[event.key])]?.focus();
    } else if (event.key === "Escape") {
      this.#endDrag();
      this.#pick(null);
    }
  }

  #makeMovable(button, key) {
    let dragged = false;
    button.addEventListener("click", (event) => {
      if (this.#mayMove(key) && (!dragged || !event.detail)) this.#choose(key);
    });
    button.addEventListener("pointerdown", (event) => {
      dragged = false;
      // A finger or a pen that moves is scrolling the page.
      if (event.button !== 0 || event.pointerType !== "mouse" || !this.#mayMove(key)) return;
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
    return keys.find((key) => key >= 0 && this.#mayMove(key) && key !== this.#drag.key);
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
