// Times a slider's release to the last frame that its results change. Loaded before the page.
(() => {
  const CHART = "[data-testid=stVegaLiteChart]";
  const RESULT = `${CHART}, [data-testid=stMarkdown], .tiles, .table`;
  const QUIET_MS = 400;
  let move = null;

  const changed = (result) => {
    const current = move;
    if (result.matches(CHART)) current.charts.add(result);
    current.unpainted++;
    // A message posted from an animation frame arrives once that frame has been painted.
    requestAnimationFrame(() => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => {
        current.painted = performance.now();
        current.unpainted--;
      };
      channel.port2.postMessage(null);
    });
  };

  addEventListener(
    "pointerup",
    (event) => {
      move = { released: event.timeStamp, charts: new Set(), unpainted: 0 };
    },
    true,
  );

  // For each change of the dice editor's preview, the frames that began since the pointer moved.
  window.previewFrames = [];
  let frames = 0;
  const countFrames = () => {
    frames = 0;
    requestAnimationFrame(() => frames++);
  };
  for (const type of ["pointerdown", "pointermove"]) addEventListener(type, countFrames, true);

  new MutationObserver((records) => {
    const inPreview = ({ type, target }) =>
      type === "childList" && target.matches(".preview strong");
    if (document.querySelector(".track:hover") && records.some(inPreview)) {
      window.previewFrames.push(frames);
    }
    if (!move) return;
    const elements = new Set(records.map(({ target: t }) => (t.closest ? t : t.parentElement)));
    const results = new Set([...elements].map((element) => element?.closest(RESULT)));
    for (const result of results) {
      if (result && !result.closest("[data-testid=stSlider]")) changed(result);
    }
  }).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });

  // A chart with many marks is drawn on a canvas, which changes no element.
  const clearRect = CanvasRenderingContext2D.prototype.clearRect;
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    if (move && this.canvas.closest(CHART)) changed(this.canvas.closest(CHART));
    return clearRect.apply(this, area);
  };

  // The timing once the script has ended and the page has stayed still, and until then null.
  window.redrawn = (idle) => {
    if (!move?.painted || move.unpainted || !document.querySelector(idle)) return null;
    if (performance.now() - move.painted < QUIET_MS) return null;
    const { painted, released, charts } = move;
    move = null;
    return { seconds: (painted - released) / 1000, charts: charts.size };
  };
})();
