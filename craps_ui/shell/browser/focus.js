// Keeps the keyboard's place when a redraw moves or removes what had the focus.
import { isDrawn, MAIN, onDrawn } from "./streamlit.js";

const STOPS = `${MAIN} :is(a[href], button, input, select, textarea, summary)`;
const SETTLED_MS = 150;

let focused = null;
let stopsBefore = [];
let settling;

const everyStop = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(STOPS)]);
const openStops = () => everyStop().filter((stop) => stop.tabIndex >= 0 && stop.offsetParent);
const isLost = () => focused && document.activeElement === document.body;

/** @param {Node} node */
export function refocusWithin(node) {
  if (isLost() && node.contains(focused)) focused.focus({ preventScroll: true });
}

// A button such as Edit or Remove is gone once pressed, so the focus goes to what took its place.
function passOn() {
  if (!isLost() || !isDrawn() || focused.isConnected) return;
  const stops = openStops();
  const at = stops.indexOf(stopsBefore.findLast((stop) => stops.includes(stop)));
  (stops[at + 1] ?? stops[at])?.focus();
}

export function keepFocus() {
  const settle = () => {
    clearTimeout(settling);
    settling = setTimeout(passOn, SETTLED_MS);
  };
  const redraws = new MutationObserver(settle);
  const changes = { subtree: true, childList: true };
  let byKeyboard = false;
  const onKey = () => {
    byKeyboard = true;
    redraws.observe(document.body, changes);
  };
  onDrawn(() => byKeyboard && settle());
  const onFocus = ({ target }) => {
    const follows = Node.DOCUMENT_POSITION_FOLLOWING;
    stopsBefore = everyStop().filter((stop) => stop.compareDocumentPosition(target) & follows);
    focused = target;
  };
  // Passing the focus to a box would open a phone's keyboard.
  const onPointer = () => {
    focused = null;
    byKeyboard = false;
    redraws.disconnect();
    clearTimeout(settling);
  };
  addEventListener("focusin", onFocus);
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("pointerdown", onPointer, { capture: true });
}
