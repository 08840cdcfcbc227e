// Print waits until the page shows every edit, with its charts drawn to the paper's width.
import { write } from "./dom.js";
import { enterTyping, isSettled } from "./edits.js";
import { buttonField } from "./fields.js";
import { isComplete } from "./streamlit.js";

/** @import { Control, Field } from "./types.js" */

const WAITING = "Waiting for the page…";
const LOOK_MS = 50;
// A chart takes its new data a few frames after it has arrived.
const LOOKS = 4;

async function printWhenReady() {
  const marks = document.documentElement.dataset;
  if ("printing" in marks) return;
  enterTyping();
  marks.printing = "";
  for (let looks = 0; looks < LOOKS; looks = isSettled() && isComplete() ? looks + 1 : 0) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  }
  print();
  delete marks.printing;
}

export function takeOverPrintKey() {
  addEventListener("keydown", (event) => {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || event.shiftKey) return;
    event.preventDefault();
    printWhenReady();
  });
}

/** @type {(control: Control) => Field} */
export function printField(control) {
  let isWaiting = false;
  const { node, always } = buttonField(control, async () => {
    if (isWaiting) return;
    isWaiting = true;
    write(node, WAITING);
    await printWhenReady();
    isWaiting = false;
    control.refresh();
  });
  return { node, always: (data) => isWaiting || always(data) };
}
