// Notes every painted frame, and which results changed in it. Loaded before the page.
(() => {
  const KINDS = {
    chart: "[data-testid=stVegaLiteChart]",
    figures: ".tiles, .table, .answer, [data-testid=stMarkdown]",
  };
  const QUIET_MS = 400;
  let record = null;
  let changes = new Set();

  function note(element) {
    for (const [kind, selector] of Object.entries(KINDS)) {
      if (element?.closest(selector)) changes.add(kind);
    }
  }

  new MutationObserver((mutations) => {
    for (const { target, attributeName } of mutations) {
      // Streamlit marks what a run has not reached yet, which draws nothing new.
      const isMark = attributeName === "class" || attributeName?.startsWith("data-");
      if (!isMark) note(target.closest ? target : target.parentElement);
    }
  }).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });

  // A chart with many marks is drawn on a canvas, which changes no element.
  const clearRect = CanvasRenderingContext2D.prototype.clearRect;
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    note(this.canvas);
    return clearRect.apply(this, area);
  };

  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    if (record) record.messages++;
    return send.call(this, data);
  };

  const onRelease = ({ timeStamp }) => {
    if (record) record.released = timeStamp;
  };
  addEventListener("pointerup", onRelease, true);

  // A message posted from an animation frame arrives once that frame has been painted.
  const channel = new MessageChannel();
  channel.port1.onmessage = () => {
    const felt = document.querySelector(".felt")?.dataset.state;
    record?.frames.push({ at: performance.now(), changed: [...changes], felt });
    changes = new Set();
  };

  window.startRecording = () => {
    const current = { frames: [], messages: 0, released: null };
    [record, changes] = [current, new Set()];
    const onFrame = () => {
      if (record !== current) return;
      channel.port2.postMessage(null);
      requestAnimationFrame(onFrame);
    };
    requestAnimationFrame(onFrame);
  };

  // The record, once the page matches this selector and has stayed still, and until then null.
  window.endRecording = (idle) => {
    const last = record.frames.findLast(({ changed }) => changed.length);
    if (!last || !document.querySelector(idle)) return null;
    if (performance.now() - Math.max(last.at, record.released) < QUIET_MS) return null;
    const ended = record;
    record = null;
    return ended;
  };
})();
