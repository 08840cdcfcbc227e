// Lets world.py call the browser's half of the protocol: a line of JSON in, and one out.
import { createInterface } from "node:readline";
import * as protocol from "../../../craps_ui/edits/protocol.js";

// A function that changed its arguments would now throw.
function frozen(value) {
  if (Object.isFrozen(value)) return value;
  Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

let state;
const calls = {
  start(...given) {
    state = frozen(protocol.start(...given));
  },
  step(event) {
    const [after, messages] = protocol.step(state, frozen(event));
    state = frozen(after);
    return messages;
  },
  isSettled: () => protocol.isSettled(state),
  current: (seen) => Object.keys(seen).filter((key) => protocol.isCurrent(state, key, seen[key])),
};

createInterface({ input: process.stdin }).on("line", (line) => {
  const [name, ...given] = JSON.parse(line);
  console.log(JSON.stringify(calls[name](...given) ?? null));
});
