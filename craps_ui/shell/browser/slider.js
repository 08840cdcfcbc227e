// A real range input for keyboards and screen readers, with the pointer handled here: left to
// itself, it jumps to any finger that lands on it, even one that is scrolling the page.
import { make } from "./dom.js";

/** @import { Drag } from "../../edits/protocol.js" */

const ARROWS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };
const THUMB_PX = 20;
const SIDEWAYS_PX = 8;

/**
 * Its positions are whole numbers from 0 to `input.max`.
 * @param {object} options
 * @param {() => boolean} options.isLive Whether to send all along, and not only on release.
 * @param {(position: number) => void} options.onMove Shows a position,
 * @param {(position: number, drag?: Drag) => void} options.onEnter and this sends it.
 * @param {() => void} options.onCancel
 * @param {(direction: number) => void} [options.onArrow] Shows an arrow key's step, if not 1.
 * @param {number} [options.fingerStep] A finger stops at the multiples of this.
 */
export function track({ isLive, onMove, onEnter, onCancel, onArrow, fingerStep = 1 }) {
  const input = make("input", { type: "range", min: 0, step: 1 });
  const node = make("div", { class: "track" }, input);
  let pointer = null;
  let isKeyHeld = false;
  // The position last sent in the drag that is going on.
  let dragged = null;

  function place(position) {
    input.value = position;
    node.style.setProperty("--filled", `${(100 * input.valueAsNumber) / Number(input.max) || 0}%`);
  }

  function follow(event) {
    const { left, width } = input.getBoundingClientRect();
    const share = (event.clientX - left - THUMB_PX / 2) / (width - THUMB_PX);
    const step = event.pointerType === "touch" ? fingerStep : 1;
    place(step * Math.round((share * Number(input.max)) / step));
    pointer.sliding = true;
    onMove(Number(input.value));
  }

  function drag() {
    if (!isLive() || dragged === input.value) return;
    dragged = input.value;
    onEnter(Number(dragged), "moving");
  }

  function release() {
    const ending = dragged === null ? undefined : "done";
    dragged = null;
    onEnter(Number(input.value), ending);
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
      if (!pointer.sliding && !sideways) return;
      follow(event);
      drag();
    },
    pointerup(event) {
      const tapped =
        Math.hypot(event.clientX - pointer.x, event.clientY - pointer.y) <= SIDEWAYS_PX;
      if (tapped) follow(event);
      end(release);
    },
    // The browser has taken the finger for scrolling.
    lostpointercapture: () => end(dragged === null ? onCancel : release),
  };
  for (const [type, handle] of Object.entries(handlers)) {
    node.addEventListener(type, (/** @type {PointerEvent} */ event) => {
      if (type === "pointerdown" || event.pointerId === pointer?.id) handle(event);
    });
  }
  const isSliding = () => Boolean(pointer?.sliding) || dragged !== null;
  // Or Chromium ends a quick slide in a fling that moves nothing, and swallows the next tap.
  node.addEventListener("touchmove", (event) => {
    if (isSliding() && event.cancelable) event.preventDefault();
  });
  input.addEventListener("input", () => {
    place(input.value);
    onMove(Number(input.value));
  });
  // A key that is held down is a drag too.
  const enterKey = () => (isKeyHeld && isLive() ? drag() : release());
  input.addEventListener("keydown", (event) => {
    isKeyHeld = event.repeat;
    if (!onArrow || !ARROWS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    onArrow(ARROWS[event.key]);
    enterKey();
  });
  input.addEventListener("change", enterKey);
  for (const type of ["keyup", "blur"]) {
    input.addEventListener(type, () => {
      isKeyHeld = false;
      if (dragged !== null && !pointer) release();
    });
  }
  return { node, input, place, isSliding };
}
