// What kbopt wrote into the page, and the few helpers that every part uses.

const byId = (id) => document.getElementById(id);

const LOOKUPS = JSON.parse(byId("lookups").textContent);
const { keys: KEYS, space: SPACE, levels: LEVELS } = LOOKUPS;
/** The attributes of an element that holds the layout's own language. */
const WRITING = LOOKUPS.writing;

/** Children that are strings stay text. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function setProperties(node, values) {
  for (const [name, value] of Object.entries(values)) node.style.setProperty(`--${name}`, value);
}

/** Hand a file to the browser, which does not tell whether it kept it. */
function download(name, text) {
  element("a", { href: URL.createObjectURL(new Blob([text], { type: "application/octet-stream" })), download: name }).click();
}

/** Use the browser's storage. A browser may refuse that, and then the answer is undefined. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
