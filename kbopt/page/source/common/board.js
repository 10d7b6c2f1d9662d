// A drawn keyboard. It knows only the keys and the layout that it is given; board.css has its style.

import { Chooser } from "./choosing.js";
import { element, setProperties } from "./dom.js";
import { capOf, drawnAs, HALF_SPACE, labelOf, longPressesOf, SPACE_KEY, sameKey, typesSomething } from "./labels.js";
import { say } from "./language.js";

/** @import { BoardLookups, Level, Levels, Place, Spot, View } from "./types.js" */

/** Between a label and its neighbour or the key's edge. */
const LABEL_GAP_PIXELS = 1.5;
/** @type {Record<string, string>} */
const PHONE_SIGNS = { BKSP: "⌫", RTRN: "↵" };

/** @type {(key: number, name: string, spot: Spot, writing: BoardLookups["writing"]) => DrawnKey} */
function drawKey(key, name, spot, writing) {
  const cap = element("span", { dir: "ltr" });
  // In the language's direction, so that a bracket faces the way it will in text.
  const [shifted, main] = [element("span", writing), element("span", writing)];
  const button = element("button", { id: name, type: "button", className: "key" }, cap, shifted, main);
  button.classList.toggle("resting", spot.resting);
  return { key, spot, button, cap, shifted, main };
}

/** @typedef {{ key: number, spot: Spot, button: HTMLButtonElement } & Record<"cap" | "shifted" | "main", HTMLElement>} DrawnKey */

export class Board {
  #lookups;
  #drawn;
  #chooser;
  #corner;
  /** @type {View | null} */
  #view = null;
  /** @type {Level | null} */
  #heldLevel = null;
  /** @type {(Place & { char?: string }) | undefined} */
  #next;

  /**
   * Each key becomes a button in `root`, with its XKB name as its id.
   * @param {HTMLElement} root
   * @param {BoardLookups} lookups
   * @param {(first: number, second: number) => void} onChoose Gets two keys, by their positions in `lookups.keys`.
   */
  constructor(root, lookups, onChoose = () => {}) {
    this.#lookups = lookups;
    // Any key of a phone may get a spot from a view. Until then it is hidden.
    const spare = lookups.isPhone && lookups.keys.find(({ spot }) => spot)?.spot;
    this.#drawn = lookups.keys.flatMap(({ name, spot: own }, key) => {
      const spot = own ?? spare;
      return spot ? drawKey(key, name, spot, lookups.writing) : [];
    });
    this.#chooser = new Chooser(this.#drawn, onChoose);

    const spots = this.#drawn.map(({ spot }) => spot);
    const left = Math.min(...spots.map(({ x, width }) => x - width / 2));
    const top = Math.min(...spots.map(({ y }) => y));
    this.#corner = { left, top };
    this.#arrange();
    const keys = element("div", { className: "keys", dir: "ltr" }, ...this.#drawn.map(({ button }) => button));
    setProperties(keys, {
      columns: Math.max(...spots.map(({ x, width }) => x + width / 2)) - left,
      rows: Math.max(...spots.map(({ y }) => y)) - top + 1,
    });
    root.classList.add("board");
    root.classList.toggle("phone", lookups.isPhone);
    root.replaceChildren(keys);
    new ResizeObserver(() => this.#fitLabels()).observe(keys);
    document.fonts.addEventListener("loadingdone", () => this.#fitLabels());
  }

  /**
   * Draw a layout, in the current language.
   * @param {View} view
   */
  show(view) {
    this.#view = view;
    const { chars, before = chars, loads = [], maySwap = false, mayType = false } = view;
    this.#arrange(view.spots);
    for (const { key, spot, button } of this.#drawn) {
      const { name, isCommand } = this.#lookups.keys[key];
      const isEmpty = !typesSomething(chars[key]);
      // An empty key at the end of a phone's row would be no key at all.
      const stays = this.#lookups.isPhone
        ? spot.row === "space" || isEmpty
        : name === SPACE_KEY || (isCommand && isEmpty);
      setProperties(button, { share: (loads[key] ?? 0) / (Math.max(0, ...loads) || 1) });
      button.classList.toggle("moved", !sameKey(chars[key], before[key]));
      button.ariaDisabled = String(!mayType && (!maySwap || stays));
      button.classList.toggle("beside", name !== SPACE_KEY && (isCommand || spot.row === "space"));
    }
    this.#label();
    this.#chooser.cancel();
  }

  /**
   * Give a class to these keys, and take it from all others.
   * @param {string} className
   * @param {(number | undefined)[]} keys
   */
  mark(className, ...keys) {
    for (const { key, button } of this.#drawn) button.classList.toggle(className, keys.includes(key));
  }

  /**
   * Outline the key to press. If its character is at another level than the one shown, the key's corner has it.
   * @param {Place} [next]
   * @param {string} [char] Which one, if the place has several.
   */
  pointAt(next, char) {
    const changesLabels = [next, this.#next].some((place) => place && place.level !== this.#level);
    this.#next = next && { ...next, char };
    this.mark("next", next?.key);
    if (changesLabels) this.#label();
  }

  /**
   * Show the level of the modifiers that the typist is holding.
   * @param {Level | null} level
   */
  holdLevel(level) {
    const held = level && level !== "plain" && this.#view?.chars.some((levels) => levels[level]) ? level : null;
    if (held === this.#heldLevel) return;
    this.#heldLevel = held;
    this.#label();
  }

  /**
   * @param {number} key
   * @param {boolean} isDown
   */
  press(key, isDown) {
    this.#drawn.find((drawn) => drawn.key === key)?.button.classList.toggle("down", isDown);
  }

  release() {
    this.mark("down");
    this.holdLevel(null);
  }

  get #level() {
    return this.#heldLevel ?? this.#view?.level ?? "plain";
  }

  /** @param {View["spots"]} spots */
  #arrange(spots = this.#lookups.keys.map(({ spot }) => spot)) {
    const { left, top } = this.#corner;
    for (const drawn of this.#drawn) {
      drawn.button.hidden = !spots[drawn.key];
      drawn.spot = spots[drawn.key] ?? drawn.spot;
      const { x, y, width } = drawn.spot;
      setProperties(drawn.button, { left: x - width / 2 - left, top: y - top, width });
    }
  }

  #label() {
    if (!this.#view) return;
    for (const drawn of this.#drawn) {
      const levels = this.#view.chars[drawn.key];
      if (this.#lookups.isPhone) this.#labelOnPhone(drawn, levels);
      else this.#labelOnDesk(drawn, levels);
    }
    this.#fitLabels();
  }

  /**
   * The corner has the key's first long press, or the one to type next.
   * @param {DrawnKey} drawn
   * @param {Levels} levels
   */
  #labelOnPhone({ key, button, shifted, main }, levels) {
    const { keys, labels } = this.#lookups;
    const wanted = this.#next?.key === key && this.#next.level === "long_press" && this.#next.char;
    const held = longPressesOf(levels).map((text) => labelOf(text, labels));
    const label = labelOf(levels.plain, labels);
    const sign = PHONE_SIGNS[keys[key].name];
    write(shifted, "shifted", wanted || (held[0] ?? ""));
    // A name may break at its half-space.
    write(main, label.length > 2 ? "main name" : "main", label.replace(HALF_SPACE, "$&\u200b") || (sign ?? ""));
    button.classList.toggle("other-level", Boolean(wanted));
    const name = label || (sign ? capOf(keys[key]) : say("empty"));
    button.ariaLabel = held.length ? `${name}, ${say("longPress")}: ${held.join(" ")}` : name;
  }

  /**
   * @param {DrawnKey} drawn
   * @param {Levels} levels
   */
  #labelOnDesk({ key, button, cap, shifted, main }, levels) {
    const { keys, labels } = this.#lookups;
    const level = this.#level;
    const wanted = this.#next?.key === key && this.#next.level !== level ? levels[this.#next.level] : "";
    const onShift = level === "plain" ? labelOf(levels.shift, labels) : "";
    const name = capOf(keys[key]);
    // A key such as Enter has only its name to show.
    const isNamed = levels[level] === " " || (name.length > 1 && !typesSomething(levels));
    write(cap, "cap", isNamed ? "" : name);
    write(shifted, "shifted", labelOf(wanted, labels) || onShift);
    write(main, isNamed ? "main name" : "main", isNamed ? name : labelOf(levels[level], labels));
    button.classList.toggle("other-level", Boolean(wanted));
    button.ariaLabel = `${name}: ${labelOf(levels[level], labels) || say("empty")}${onShift && `, Shift: ${onShift}`}`;
  }

  /** A label that would be cut off, or would run into another, is `tight`, and the style says what becomes of it. */
  #fitLabels() {
    for (const { cap, shifted, main } of this.#drawn)
      for (const label of [cap, shifted, main]) label.classList.remove("tight");
    // All are measured before any changes, so that the browser lays the keys out once.
    const tight = this.#drawn.flatMap(({ button, cap, shifted, main }) => {
      /** @param {HTMLElement[]} labels */
      const fit = (...labels) =>
        labels.reduce((room, label) => room - label.offsetWidth - LABEL_GAP_PIXELS, button.clientWidth) >= 0;
      const capFits = fit(shifted) ? fit(cap, shifted) : fit(cap);
      return [...[main, shifted].filter((label) => !fit(label)), ...(capFits ? [] : [cap])];
    });
    for (const label of tight) label.classList.add("tight");
  }
}

/** @type {(label: HTMLElement, className: string, text: string) => void} */
function write(label, className, text) {
  const drawn = drawnAs(text);
  Object.assign(label, { textContent: drawn, className: drawn.length > 2 ? `${className} long` : className });
}
