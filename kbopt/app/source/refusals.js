// Putting the reason for a refusal beside the field that caused it.

import { all, byId } from "../../page/source/common/dom.js";
import { language, say } from "../../page/source/common/language.js";
import { Refusal, Unreachable } from "./server.js";
import { reason } from "./words.js";

/** @type {Map<HTMLElement, Error>} */
const shown = new Map();

/**
 * `field` is for an error that names none of the page's.
 * @type {(error: unknown, field?: string) => void}
 */
export function refuse(error, field) {
  if (!(error instanceof Error) || error.name === "AbortError") return;
  if (!(error instanceof Refusal || error instanceof Unreachable)) console.error(error);
  const fields = error instanceof Refusal ? [error.field, field] : [];
  const slot = fields.map((name) => document.getElementById(`${name}-refusal`)).find(Boolean) ?? byId("refusal");
  shown.set(slot, error);
  drawRefusals();
  slot.closest("details")?.toggleAttribute("open", true);
  const screen = slot.closest("section[hidden]");
  if (screen) location.replace(`#${screen.id.replace("-screen", "")}`);
  else slot.scrollIntoView({ block: "nearest" });
}

export function clearRefusals() {
  shown.clear();
  drawRefusals();
}

export function drawRefusals() {
  for (const slot of all(".refusal")) {
    const error = shown.get(slot);
    if (error instanceof Refusal) slot.replaceChildren(language === "en" ? "" : say("refused"), reason(error.pieces));
    else slot.textContent = error ? say(error instanceof Unreachable ? "unreachable" : "failed") : "";
  }
}
