// Usage: node run_keyman_script.mjs FILE.js...  Runs each keyboard against a stand-in for Keyman's engine for the web.
// Prints as JSON the fields that it registers, and the calls that it makes for each key with each set of modifiers.
import fs from "node:fs";

const held = [0x0, 0x10, 0x8, 0x18, 0x1, 0x11, 0x12, 0x4];
const found = {};
for (const file of process.argv.slice(2)) {
  let keyboard, calls;
  const KeymanWeb = {
    KR: (registered) => (keyboard = registered),
    KKM: (event, bits, key) => event.key === key && (bits & 0xff) === event.held && !(bits & 0x300 & ~event.lock),
    KDC: (...values) => calls.push(["KDC", ...values]),
    KO: (...values) => calls.push(["KO", ...values]),
  };
  new Function("KeymanWeb", "keyman", fs.readFileSync(file, "utf8"))(KeymanWeb, { version: "18.0" });
  const keys = {};
  for (let key = 0; key < 256; key++)
    for (const lock of [0x100, 0x200])
      for (const each of held) {
        calls = [];
        if (keyboard.gs("target", { key, held: each, lock })) keys[`${key} ${each} ${lock}`] = calls;
      }
  found[file] = { fields: keyboard, keys };
}
console.log(JSON.stringify(found));
