// A button such as Remove is gone once pressed, and the next one moves up under the finger. The
// second half of a double tap was not meant for that one.

const SAME_SPOT_PX = 24;
// About as long as it takes to see that the page has changed.
const NOTICE_MS = 500;

export function ignoreStrayTaps() {
  /** @type {{control: Element, x: number, y: number, goneAt?: number} | null} */
  let last = null;
  const leaving = new ResizeObserver(() => {
    if (!last.control.isConnected) last.goneAt = performance.now();
  });

  /** @param {MouseEvent & {target: Element}} event */
  function onClick(event) {
    const { clientX: x, clientY: y, detail: byPointer, target } = event;
    // A redraw may take a control away only to put it back.
    const isSoon = performance.now() - last?.goneAt < NOTICE_MS && !last.control.isConnected;
    if (byPointer && isSoon && Math.hypot(x - last.x, y - last.y) < SAME_SPOT_PX) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    const control = byPointer && target.closest("craps-control");
    last = control ? { control, x, y } : null;
    leaving.disconnect();
    if (control) leaving.observe(control);
  }
  addEventListener("click", onClick, { capture: true });
}
