// A real range input for keyboards and screen readers, with the pointer handled here: left to
// itself, it jumps to any finger that lands on it, even one that is scrolling the page.
import { make } from "./dom.js";

const THUMB_PX = 20;
const SIDEWAYS_PX = 8;

// Its positions are whole numbers from 0 to `input.max`. A finger stops at every `fingerStep`-th.
export function track({ onMove, onRelease, onCancel, fingerStep = 1 }) {
  const input = make("input", { type: "range", min: 0, step: 1 });
  const node = make("div", { class: "track" }, input);
  let pointer = null;

  function place(position) {
    input.value = position;
    node.style.setProperty("--filled", `${(100 * input.value) / input.max || 0}%`);
  }

  function follow(event) {
    const { left, width } = input.getBoundingClientRect();
    const share = (event.clientX - left - THUMB_PX / 2) / (width - THUMB_PX);
    const step = event.pointerType === "touch" ? fingerStep : 1;
    place(step * Math.round((share * input.max) / step));
    pointer.sliding = true;
    onMove(Number(input.value));
  }

  function end(then) {
    const { sliding } = pointer;
    pointer = null;
    if (sliding) then();
  }

  const handlers = {
    pointerdown(event) {
      if (event.button || pointer) return;
      pointer = { id: event.pointerId, x: event.clientX, y: event.clientY, sliding: false };
      node.setPointerCapture(event.pointerId);
      if (event.pointerType !== "mouse") return;
      event.preventDefault();
      input.focus({ preventScroll: true, focusVisible: false });
      follow(event);
    },
    pointermove(event) {
      const across = Math.abs(event.clientX - pointer.x);
      const sideways = across > SIDEWAYS_PX && across > Math.abs(event.clientY - pointer.y);
      if (pointer.sliding || sideways) follow(event);
    },
    pointerup(event) {
      const tapped =
        Math.hypot(event.clientX - pointer.x, event.clientY - pointer.y) <= SIDEWAYS_PX;
      if (tapped) follow(event);
      end(onRelease);
    },
    // The browser has taken the finger for scrolling.
    lostpointercapture: () => end(onCancel),
  };
  for (const [type, handle] of Object.entries(handlers)) {
    node.addEventListener(type, (event) => {
      if (type === "pointerdown" || event.pointerId === pointer?.id) handle(event);
    });
  }
  const isSliding = () => Boolean(pointer?.sliding);
  // Or Chromium ends a quick slide in a fling that moves nothing, and swallows the next tap.
  node.addEventListener("touchmove", (event) => {
    if (isSliding() && event.cancelable) event.preventDefault();
  });
  input.addEventListener("input", () => {
    place(input.value);
    onMove(Number(input.value));
  });
  input.addEventListener("change", onRelease);
  return { node, input, place, isSliding };
}
