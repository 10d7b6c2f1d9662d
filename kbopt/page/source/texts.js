// The text that is scored: one that came with the page, or what is in either box.

import { offerList, onChange } from "./common/controls.js";
import { byIdAs } from "./common/dom.js";
import { say } from "./common/language.js";
import { countText } from "./counting.js";
import { keepHistory } from "./editing.js";
import { LOOKUPS } from "./lookups.js";
import { faultOf } from "./plausibility.js";

export class Texts {
  /** @type {Record<string, HTMLTextAreaElement>} */
  #boxes = { own: byIdAs("pasted", HTMLTextAreaElement), typingBox: byIdAs("typed", HTMLTextAreaElement) };
  #onChosen;
  /** The page's own text that was chosen last. It comes back when a box is emptied. */
  #corpus = Object.keys(LOOKUPS.corpora)[0];
  /** The name of what is scored. */
  source = this.#corpus;
  counts = LOOKUPS.corpora[this.#corpus];
  /**
   * Why kbopt would refuse this text.
   * @type {import("./score.js").Problem | null}
   */
  fault = null;

  /** @param {() => void} onChosen */
  constructor(onChosen) {
    this.#onChosen = onChosen;
    const { own, typingBox } = this.#boxes;
    onChange("corpus", (source) => this.#choose(source));
    own.addEventListener("input", () => this.#edited("own", true));
    // A few words that are typed for the feel of it should not take the figures away.
    typingBox.addEventListener("input", (event) => {
      this.#edited("typingBox", event instanceof InputEvent && event.inputType.startsWith("insertFrom"));
    });
    keepHistory(typingBox, () => this.#edited("typingBox", false));
  }

  showChoices() {
    const names = [...Object.keys(LOOKUPS.corpora), ...Object.keys(this.#boxes)];
    offerList(
      "corpus",
      names.map((name) => [name, say(name)]),
      this.source,
    );
  }

  /**
   * @param {string} box
   * @param {boolean} takesOver
   */
  #edited(box, takesOver) {
    if (takesOver || this.source === box) this.#choose(this.#boxes[box].value.trim() ? box : this.#corpus);
  }

  /** @param {string} source */
  #choose(source) {
    const text = this.#boxes[source]?.value;
    if (text === undefined) this.#corpus = source;
    this.source = source;
    this.counts = LOOKUPS.corpora[source] ?? countText(text, LOOKUPS.spelling);
    const problem = text && faultOf(text, this.counts);
    this.fault = problem ? { problem } : null;
    this.#onChosen();
  }
}
