// Usage: node compile_keyman.mjs TOOLS FILE...  Builds each .kmn or .kps, and prints the messages about it as JSON.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

const [tools, ...sources] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(path.join(tools, name, "build/src/main.js")));
const compilers = { ".kmn": (await load("kmc-kmn")).KmnCompiler, ".kps": (await load("kmc-package")).KmpCompiler };
const messages = {};
for (const source of sources) {
  messages[source] = [];
  const callbacks = {
    fs,
    path,
    loadFile: (name) => fs.readFileSync(name),
    resolveFilename: (base, name) => path.resolve(path.dirname(base), name),
    reportMessage: (event) => messages[source].push(event.message),
  };
  const compiler = new compilers[path.extname(source)]();
  await compiler.init(callbacks, { saveDebug: false });
  const result = await compiler.run(source);
  if (result) await compiler.write(result.artifacts);
}
console.log(JSON.stringify(messages));
