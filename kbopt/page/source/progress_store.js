// Progress in the browser's storage, which every tab of the page shares.

import { withStorage } from "./common/dom.js";
import { LOOKUPS } from "./lookups.js";
import { freshProgress, parseProgress } from "./progress_format.js";

/** @import { SavedProgress } from "./types.js" */

const ITEM = `kbopt-progress-${LOOKUPS.course}`;

/** @param {(storage: Storage) => void} use */
const succeeds = (use) =>
  withStorage((storage) => {
    use(storage);
    return true;
  }) ?? false;

export class ProgressStore {
  #data = freshProgress();
  /**
   * The stored text that `#data` came from, or went to.
   * @type {string | null}
   */
  #text = null;
  #isUnreadable = false;
  /** Some browsers let a page read, but not write. */
  #canWrite = succeeds((storage) => {
    storage.setItem("kbopt-probe", "?");
    storage.removeItem("kbopt-probe");
  });
  #hasUnstored = false;

  /** What is stored now, since another tab may have changed that. Progress that could not be stored comes first. */
  get data() {
    if (!this.#hasUnstored) this.#read();
    return this.#data;
  }

  /** False if the browser keeps nothing, or holds something that this page cannot read and so must not replace. */
  get isKept() {
    if (!this.#hasUnstored) this.#read();
    return this.#canWrite && !this.#isUnreadable;
  }

  get hasPractice() {
    return Object.keys(this.data.keys).length > 0;
  }

  /** Whether `replace` would lose anything. */
  get holdsSomething() {
    return this.hasPractice || this.#isUnreadable;
  }

  /** @param {(data: SavedProgress) => void} edit */
  change(edit) {
    const { data, isKept } = this;
    edit(data);
    if (isKept) this.replace(data);
    else this.#hasUnstored = true;
  }

  /** @param {SavedProgress | null} data Null erases all. */
  replace(data) {
    const text = data && JSON.stringify(data);
    const isStored = succeeds((storage) => (text ? storage.setItem(ITEM, text) : storage.removeItem(ITEM)));
    this.#data = data ?? freshProgress();
    this.#hasUnstored = !isStored;
    if (text) this.#canWrite = isStored;
    if (isStored) [this.#text, this.#isUnreadable] = [text, false];
  }

  /** @param {() => void} onChange Runs when another tab has changed the progress. */
  watch(onChange) {
    addEventListener("storage", ({ key }) => (key ?? ITEM) === ITEM && onChange());
  }

  #read() {
    const text = withStorage((storage) => storage.getItem(ITEM)) ?? null;
    if (text === this.#text) return;
    const read = text ? parseProgress(text) : freshProgress();
    this.#text = text;
    this.#isUnreadable = typeof read === "string";
    if (typeof read !== "string") this.#data = read;
  }
}
