// Play, Pause and Step. The server has written down every moment, and this only keeps the time.
import { button, make, whenChanged, write } from "./dom.js";
import { edits, enterTyping, isSettled } from "./edits.js";
import { feltTable } from "./felt.js";

// Announces "throw" with { point, total, outcome } of the first table, or null when none is shown.
export const throws = new EventTarget();

const FIRST_THROW_MS = 950;
const QUICKENING = 0.9;
const QUICKEST_MS = 45;
const CHECKPOINTS_MS = 7000;
const SLOWEST_CHECKPOINT_MS = 300;
const MOVE_MS = 380;
const ZOOM_CHECKPOINTS = 6;

const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const between = (from, to, share) => from + (to - from) * share;

// A chart follows this through its parameter `head`: see charts/base.py.
function moveCharts(head) {
  document.body.value = head;
  document.body.dispatchEvent(new Event("playhead"));
}

function duration({ opening, tables }, at) {
  if (at < opening) return Math.max(FIRST_THROW_MS * QUICKENING ** at, QUICKEST_MS);
  return Math.min(CHECKPOINTS_MS / (tables[0].length - opening), SLOWEST_CHECKPOINT_MS);
}

// Where the charts stand, this share of the way to a moment from the one before.
function head({ opening, tables, bars, drops }, at, share) {
  const [before, now] = [at - 1, at].map((each) => tables.map((table) => table[each]?.[0] ?? 0));
  const [from, to] = [bars?.[before[0]], bars?.[now[0]]];
  const zooming = Math.min(ZOOM_CHECKPOINTS, tables[0].length - opening);
  return {
    games: now.map((games, table) => between(before[table], games, share)),
    zoom: Math.min(Math.max((at - opening + share) / zooming, 0), 1),
    bars: to?.map((games, cell) => between(from[cell], games, share ** 4)),
    drop: (share < 1 && drops?.[at]) || 0,
    fallen: share ** 2,
  };
}

export function playbackField(control) {
  let script = null;
  // The moment on show and when it began, or null while the finished run is on show.
  let place = null;
  let isPlaying = false;
  let frame;
  // A press that came before the server's answer to an earlier edit.
  let pending = null;

  const tables = [];
  const spoken = make("p", { class: "spoken", role: "status" });
  const whenReady = (act) => () => {
    enterTyping();
    if (script && isSettled()) act();
    else pending = act;
  };
  const play = button("", whenReady(playOrPause), { class: "play" });
  const finish = button("End", () => stop(true), { title: "Skip to the result" });
  const buttons = make("div", { class: "buttons" }, play, button("Step", whenReady(step)), finish);
  const node = make("div", { class: "felt", role: "group", "aria-label": "The games" }, buttons);
  const speak = () => write(spoken, tables.map((table) => table.inWords()).join(". "));

  function show(moments, tumbleMs) {
    const { names, labels } = control.data;
    while (tables.length < names.length) tables.push(feltTable());
    tables.length = names.length;
    if (node.children.length !== tables.length + 2) {
      for (const stale of [...node.children].slice(1)) stale.remove();
      node.append(...tables.map((table) => table.node), spoken);
    }
    for (const [at, table] of tables.entries())
      table.show(names[at], moments[at], labels, tumbleMs);
    throws.dispatchEvent(new CustomEvent("throw", { detail: moments[0][3]?.event ?? null }));
  }

  function setPlaying(on) {
    isPlaying = on;
    write(play, on ? "Pause" : "Play");
    finish.setAttribute("aria-disabled", !place);
    const isFast = on && place.at >= script.opening;
    node.dataset.state = isFast ? "fast" : on ? "playing" : place ? "paused" : "finished";
  }

  function go(at, began) {
    place = { at, began, lasts: duration(script, at) };
    const tumble = isCalm() ? 0 : Math.min(place.lasts, MOVE_MS);
    const moments = script.tables.map((table) => table[at]);
    show(moments, tumble);
    setPlaying(isPlaying);
  }

  function draw() {
    cancelAnimationFrame(frame);
    const now = performance.now();
    // Time decides, so that a slow phone skips moments and still ends on time.
    let { at, began } = place;
    while (isPlaying && at < script.tables[0].length && now >= began + duration(script, at)) {
      began += duration(script, at++);
    }
    if (at === script.tables[0].length) return stop(true);
    if (at !== place.at) go(at, began);
    const share = isCalm() ? 1 : Math.min((now - began) / Math.min(place.lasts, MOVE_MS), 1);
    if (share !== place.share) moveCharts(head(script, at, share));
    place.share = share;
    if (isPlaying || share < 1) frame = requestAnimationFrame(draw);
  }

  function advance() {
    const next = place ? place.at + 1 : 0;
    if (next === script.tables[0].length) return stop(true);
    go(next, performance.now());
    draw();
  }

  function playOrPause() {
    isPlaying = !isPlaying;
    if (isPlaying) return advance();
    setPlaying(false);
    speak();
  }

  function step() {
    isPlaying = false;
    advance();
    speak();
  }

  function stop(aloud) {
    cancelAnimationFrame(frame);
    if (place) moveCharts(null);
    place = null;
    show(control.data.result);
    setPlaying(false);
    if (aloud) speak();
    else write(spoken, "");
  }

  const load = whenChanged(([text]) => {
    script = text && JSON.parse(text);
    stop();
  });
  edits.addEventListener("edit", ({ detail }) => {
    if (!detail.isStep) return;
    pending = null;
    if (place) stop();
  });
  edits.addEventListener("confirmed", () => {
    if (!pending || !script || !isSettled()) return;
    if (node.isConnected) pending();
    pending = null;
  });
  addEventListener("beforeprint", () => place && stop());
  return { node, always: (data) => load([data.script, data.result]) };
}
