// Nothing moves under a finger. When the page above the control in use changes its height, the
// page scrolls by as much.
import { find } from "./dom.js";
import { isDrawn, onDrawn, scroller } from "./streamlit.js";

let held = null;
const lead = () => find(".st-key-lead");
const topOf = (node) => node.getBoundingClientRect().top;

// At the top of the page no scrolling can make up for a shorter answer, so its place only grows.
function keepLeadsHeight() {
  if (lead()?.contains(held.node) === false) lead().style.minHeight = `${lead().offsetHeight}px`;
}

function makeUp() {
  // What replaces a control first pushes it away, and the page should not have followed.
  if (held && !held.node.isConnected && isDrawn()) {
    scroller().scrollTop -= held.followed;
    held = null;
  }
  if (!held?.node.offsetParent) return;
  keepLeadsHeight();
  const moved = topOf(held.node) - held.top;
  scroller().scrollTop += moved;
  held.followed += moved;
  held.top = topOf(held.node);
}

export function letGo() {
  held = null;
  lead()?.style.removeProperty("min-height");
}

export function holdSteady() {
  const heights = new ResizeObserver(makeUp);
  const hold = ({ target }) => {
    const node = target.closest?.("craps-control :is(button, input, select, .track)");
    held = node && !node.closest(".st-key-bar") ? { node, top: topOf(node), followed: 0 } : null;
    heights.disconnect();
    if (!held) return;
    for (const part of [lead(), ...scroller().children]) if (part) heights.observe(part);
  };
  const onScroll = () => {
    if (held?.node.offsetParent) held.top = topOf(held.node);
  };
  addEventListener("pointerdown", hold, { capture: true });
  addEventListener("keydown", hold, { capture: true });
  addEventListener("scroll", onScroll, { capture: true, passive: true });
  addEventListener("orientationchange", letGo);
  onDrawn(makeUp);
}
