// What kbopt wrote into the page.

import { byId } from "./common/dom.js";
import { SPACE_KEY } from "./common/labels.js";

/** @type {import("./types.js").Lookups} */
export const LOOKUPS = JSON.parse(byId("lookups").textContent);
export const { keys: KEYS, levels: LEVELS, writing: WRITING } = LOOKUPS;
export const SPACE = KEYS.findIndex(({ name }) => name === SPACE_KEY);
export const KNOWN = LOOKUPS.layouts[0];
export const TARGET = LOOKUPS.layouts[LOOKUPS.layouts.length - 1];
