// Elements, downloads and the browser's storage.

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byIdAs(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new TypeError(`#${id} is no ${kind.name}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => byIdAs(id, HTMLElement);

/** @param {string} selector */
export const all = (selector) => [...document.querySelectorAll(selector)].filter((node) => node instanceof HTMLElement);

/**
 * Children that are strings stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {(node: HTMLElement, values: Record<string, number>) => void} */
export function setProperties(node, values) {
  for (const [name, value] of Object.entries(values)) node.style.setProperty(`--${name}`, String(value));
}

/**
 * Only if it differs from what is there, since a control would lose the focus and a screen reader would repeat itself.
 * @type {(id: string, ...children: (Node | string)[]) => void}
 */
export function fill(id, ...children) {
  const wanted = element("div", {}, ...children);
  if (byId(id).innerHTML !== wanted.innerHTML) byId(id).replaceChildren(...wanted.childNodes);
}

/**
 * A command to copy, with no direction mark in it.
 * @param {string} command
 */
export const commandLine = (command) => element("code", { dir: "ltr" }, command);

/**
 * Hand a file to the browser, which does not tell whether it kept it.
 * @type {(name: string, content: Blob | string) => void}
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
}

/**
 * Use the browser's storage. A browser may refuse that, and then the answer is undefined.
 * @type {<Answer>(use: (storage: Storage) => Answer, kind?: "localStorage" | "sessionStorage") => Answer | undefined}
 */
export function withStorage(use, kind = "localStorage") {
  try {
    return use(window[kind]);
  } catch {
    return undefined;
  }
}
