// Requests to the server. Every address is relative to the page's own, which holds the token.

import { download } from "../../page/source/common/dom.js";

/** @import { Pieces } from "./types.js" */
/** @typedef {Record<string, string | number | boolean | null>} Query */
/** @typedef {{ query?: Query, body?: Blob | object, signal?: AbortSignal }} Options */

/** New with each load, since a duplicated tab inherits all that is stored. */
const tab = crypto.randomUUID();

export class Refusal extends Error {
  /** @param {{ field: string | null, pieces: Pieces }} reason */
  constructor({ field, pieces }) {
    super(pieces.join(""));
    this.field = field;
    this.pieces = pieces;
  }
}

export class Unreachable extends Error {}

/** @type {(path: string, query?: Query) => string} */
export function address(path, query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) => (value === null ? [] : [[name, String(value)]]));
  return `${path}?${new URLSearchParams(given)}`;
}

/** @type {(path: string, options: Options) => Promise<Response>} */
async function send(path, { query, body, signal }) {
  const posted = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(address(path, { ...query, tab }), { ...posted, signal }).catch(lost);
  if (response.status === 400) throw new Refusal((await response.json()).refusal);
  if (response.status === 403) throw new Unreachable();
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

/** @type {(error: Error) => never} */
function lost(error) {
  throw error.name === "AbortError" ? error : new Unreachable();
}

/** @type {<Answer>(path: string, options?: Options) => Promise<Answer>} */
export const ask = async (path, options = {}) => (await send(path, options)).json();

/**
 * Long work, which tells how it is going. The server ends it when `signal` does.
 * @type {<Told, Answer>(path: string, options: Options, hear?: (told: Told) => void) => Promise<Answer>}
 */
export async function follow(path, options, hear = () => {}) {
  const reader = (await send(path, options)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const chunk = await reader?.read().catch(lost);
    options.signal?.throwIfAborted();
    if (!chunk || chunk.done) throw new Error(`${path}: no answer`);
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const told of lines.map((line) => JSON.parse(line))) {
      if (told.refusal) throw new Refusal(told.refusal);
      if (told.answer) return told.answer;
      hear(told);
    }
  }
}

/**
 * Fetched first, so that a refusal is shown on the page and not saved as a file.
 * @type {(path: string, query: Query) => Promise<void>}
 */
export async function save(path, query) {
  const response = await send(path, { query });
  const name = decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? "");
  download(name, await response.blob());
}

/** One kind of request, of which each ends the one before. */
export class Latest {
  #controller = new AbortController();

  begin() {
    this.end();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  end() {
    this.#controller.abort();
  }
}
