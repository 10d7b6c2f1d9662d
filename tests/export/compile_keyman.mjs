// Usage: node compile_keyman.mjs COMPILER FILE.kmn...  Builds each file, and prints the messages about it as JSON.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

const [library, ...sources] = process.argv.slice(2);
const { KmnCompiler } = await import(pathToFileURL(library));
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
  const compiler = new KmnCompiler();
  await compiler.init(callbacks, { saveDebug: false });
  const result = await compiler.run(source);
  if (result) await compiler.write(result.artifacts);
}
console.log(JSON.stringify(messages));
