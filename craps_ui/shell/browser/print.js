// Print waits until the page shows every edit, with its charts.
import { write } from "./dom.js";
import { enterTyping, isSettled } from "./edits.js";
import { buttonField } from "./fields.js";
import { isComplete } from "./streamlit.js";

/** @import { Control, Field } from "./types.js" */

const WAITING = "Waiting for the page…";
const LOOK_MS = 50;
// A chart takes its new data a few frames after it has arrived.
const LOOKS = 4;

async function pageIsReady() {
  for (let looks = 0; looks < LOOKS; looks = isSettled() && isComplete() ? looks + 1 : 0) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  }
}

/** @type {(control: Control) => Field} */
export function printField(control) {
  let isWaiting = false;
  const { node, always } = buttonField(control, async () => {
    if (isWaiting) return;
    enterTyping();
    isWaiting = true;
    if (!isSettled()) write(node, WAITING);
    await pageIsReady();
    isWaiting = false;
    control.refresh();
    print();
  });
  return { node, always: (data) => isWaiting || always(data) };
}
