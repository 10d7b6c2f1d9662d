// The ways to choose two keys of a drawn keyboard: a drag, two clicks, or the arrow keys and Enter.

/** @import { Spot } from "./types.js" */
/** @typedef {{ key: number, spot: Spot, button: HTMLButtonElement }} DrawnKey */

const DRAG_PIXELS = 6;

/** @type {Record<string, (from: Spot, to: Spot) => boolean>} */
const ARROWS = {
  ArrowLeft: (from, to) => to.row === from.row && to.x < from.x,
  ArrowRight: (from, to) => to.row === from.row && to.x > from.x,
  ArrowUp: (from, to) => to.row !== from.row && to.y < from.y,
  ArrowDown: (from, to) => to.row !== from.row && to.y > from.y,
};

/** @param {DrawnKey} drawn */
const mayMove = ({ button }) => button.ariaDisabled !== "true";

export class Chooser {
  #keys;
  #onChoose;
  /** @type {DrawnKey | null} */
  #picked = null;
  /** @type {DrawnKey | null} */
  #lastClicked = null;
  /** @type {{ from: DrawnKey, pointer: number, x: number, y: number } | null} */
  #drag = null;
  #wasDragged = false;

  /**
   * @param {DrawnKey[]} keys
   * @param {(first: number, second: number) => void} onChoose
   */
  constructor(keys, onChoose) {
    this.#keys = keys;
    this.#onChoose = onChoose;
    this.#enterAt(keys.find(({ spot }) => spot.resting) ?? keys[0]);
    for (const drawn of keys) {
      const { button } = drawn;
      button.addEventListener("focus", () => this.#enterAt(drawn));
      button.addEventListener("keydown", (event) => this.#navigate(drawn, event));
      button.addEventListener("click", (event) => this.#click(drawn, event));
      button.addEventListener("pointerdown", (event) => this.#startDrag(drawn, event));
      button.addEventListener("pointermove", (event) => this.#moveDrag(event));
      button.addEventListener("pointerup", (event) => this.#drop(event));
      button.addEventListener(
        "lostpointercapture",
        ({ pointerId }) => this.#drag?.pointer === pointerId && this.#endDrag(),
      );
    }
    addEventListener("keydown", ({ key }) => key === "Escape" && this.cancel());
  }

  cancel() {
    this.#endDrag();
    this.#pick(null);
  }

  /**
   * The whole board is one stop of the Tab key.
   * @param {DrawnKey} entry
   */
  #enterAt(entry) {
    for (const drawn of this.#keys) drawn.button.tabIndex = drawn === entry ? 0 : -1;
  }

  /** @param {DrawnKey | null} picked */
  #pick(picked) {
    this.#picked = picked;
    for (const drawn of this.#keys) drawn.button.ariaPressed = String(drawn === picked);
  }

  /**
   * @param {DrawnKey} drawn
   * @param {MouseEvent} event
   */
  #click(drawn, { detail: clicks }) {
    if (!mayMove(drawn) || (this.#wasDragged && clicks)) return;
    const first = this.#picked;
    const isDouble = clicks > 1 && drawn === this.#lastClicked;
    this.#lastClicked = drawn;
    this.#pick(first || isDouble ? null : drawn);
    if (first && first !== drawn) this.#onChoose(first.key, drawn.key);
  }

  /**
   * @param {DrawnKey} from
   * @param {KeyboardEvent} event
   */
  #navigate({ spot: from }, event) {
    const leadsTo = ARROWS[event.key];
    if (!leadsTo || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    /** @param {DrawnKey} drawn */
    const distance = ({ spot }) => Math.hypot(spot.x - from.x, spot.y - from.y);
    const [nearest] = this.#keys
      .filter(({ spot, button }) => !button.hidden && leadsTo(from, spot))
      .sort((a, b) => distance(a) - distance(b));
    nearest?.button.focus();
  }

  /**
   * @param {DrawnKey} from
   * @param {PointerEvent} event
   */
  #startDrag(from, event) {
    this.#wasDragged = false;
    // A finger or a pen that moves is scrolling the page.
    if (event.button !== 0 || event.pointerType !== "mouse" || !mayMove(from)) return;
    this.#drag = { from, pointer: event.pointerId, x: event.pageX, y: event.pageY };
    from.button.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #moveDrag(event) {
    if (this.#drag?.pointer !== event.pointerId) return;
    const { from, x, y } = this.#drag;
    this.#wasDragged ||= Math.hypot(event.pageX - x, event.pageY - y) > DRAG_PIXELS;
    if (!this.#wasDragged) return;
    from.button.style.translate = `${event.pageX - x}px ${event.pageY - y}px`;
    from.button.classList.add("dragged");
    const target = this.#targetAt(event);
    for (const drawn of this.#keys) drawn.button.classList.toggle("target", drawn === target);
  }

  /** @param {PointerEvent} event */
  #drop(event) {
    if (this.#drag?.pointer !== event.pointerId) return;
    const { from } = this.#drag;
    const target = this.#wasDragged && this.#targetAt(event);
    this.#endDrag();
    if (!target) return;
    this.#pick(null);
    this.#onChoose(from.key, target.key);
  }

  /** @param {PointerEvent} event */
  #targetAt({ clientX, clientY }) {
    const under = document.elementsFromPoint(clientX, clientY);
    return this.#keys.find((drawn) => under.includes(drawn.button) && mayMove(drawn) && drawn !== this.#drag?.from);
  }

  #endDrag() {
    this.#drag?.from.button.style.removeProperty("translate");
    this.#drag = null;
    for (const { button } of this.#keys) button.classList.remove("dragged", "target");
  }
}
