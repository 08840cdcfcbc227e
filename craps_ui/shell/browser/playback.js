// Play, Pause and Throw. The server writes down every moment, and this only keeps the time.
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
  Object.assign(document.body, { value: head });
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
    zoom: at < opening ? 0 : Math.min((at - opening + share) / zooming, 1),
    bars: to?.map((games, cell) => between(from[cell], games, share ** 4)),
    drop: (share < 1 && drops?.[at]) || 0,
    fallen: share ** 2,
  };
}

export function playbackField(control) {
  // The first throws come with the page, and stand in for the script until that has been fetched.
  let start = null;
  let script = null;
  let fetching = null;
  // The moment on show and when it began, or null while the finished run is on show.
  let place = null;
  let isPlaying = false;
  // Whether this run has been followed to its end, and whether Throw has just left such a run.
  let isSpent = false;
  let isNewRun = false;
  let frame;
  // Presses that wait for the server. Each is a function that says whether it could be done.
  let presses = [];

  const tables = [];
  const spoken = make("p", { class: "spoken", role: "status" });
  const inTurn = (press) => () => {
    enterTyping();
    presses.push(press);
    servePresses();
  };
  const play = button("", inTurn(playOrPause), { class: "play" });
  const finish = button("End", () => (place || presses.length) && end(), {
    title: "Skip to the result",
  });
  const slot = make("div", { class: "again" });
  const once = button("Throw", inTurn(throwOnce));
  const buttons = make("div", { class: "buttons" }, play, once, finish, slot);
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
    write(play, on ? "Pause" : isSpent ? "Replay" : "Play");
    finish.setAttribute("aria-disabled", `${!place}`);
    const isFast = on && place.at >= script.opening;
    node.dataset.state = isFast ? "fast" : on ? "playing" : place ? "paused" : "finished";
  }

  function go(at, began) {
    if (!place) fetchScript();
    place = { at, began, lasts: duration(script, at) };
    isSpent = false;
    isNewRun &&= !script.tables[0][at - 1]?.[0];
    const moments = script.tables.map((table) => {
      const [games, counts, words, toss] = table[at];
      return [games, counts, isNewRun ? `New run. ${words}` : words, toss];
    });
    show(moments, isCalm() ? 0 : Math.min(place.lasts, MOVE_MS));
    setPlaying(isPlaying);
  }

  async function fetchScript() {
    const asked = control.request();
    fetching = asked;
    const text = await asked;
    if (fetching !== asked) return;
    if (!text) return stop();
    script = JSON.parse(text);
    servePresses();
  }

  function draw() {
    cancelAnimationFrame(frame);
    const now = performance.now();
    const { length } = script.tables[0];
    // Time decides, so that a slow phone skips moments and still ends on time.
    let { at, began } = place;
    while (isPlaying && at < length && now >= began + duration(script, at)) {
      began += duration(script, at++);
    }
    if (at === length && script !== start) return end();
    if (at === length) place.began = began = now - duration(script, --at);
    if (at !== place.at) go(at, began);
    const share = isCalm() ? 1 : Math.min((now - began) / Math.min(place.lasts, MOVE_MS), 1);
    if (share !== place.share) moveCharts(head(script, at, share));
    place.share = share;
    if (isPlaying || share < 1) frame = requestAnimationFrame(draw);
  }

  const next = () => (place ? place.at + 1 : 0);

  function playOrPause() {
    isPlaying = !isPlaying;
    if (!isPlaying) speak();
    else if (next() < script.tables[0].length) go(next(), performance.now());
    setPlaying(isPlaying);
    draw();
    return true;
  }

  function throwOnce() {
    isPlaying = false;
    if (!isSpent && next() < script.opening) {
      go(next(), performance.now());
      draw();
      speak();
      return true;
    }
    if (isSpent || script !== start) startNewRun();
    else setPlaying(false);
    return false;
  }

  function startNewRun() {
    const waiting = presses;
    isSpent = false;
    slot.querySelector("button").click();
    [presses, isNewRun] = [waiting, true];
  }

  function servePresses() {
    while (presses.length && script && (place || isSettled()) && presses[0]()) presses.shift();
  }

  function stop() {
    cancelAnimationFrame(frame);
    if (place) moveCharts(null);
    [place, script, fetching] = [null, start, null];
    show(control.data.result);
    setPlaying(false);
    write(spoken, "");
  }

  function end() {
    [presses, isSpent, isNewRun] = [[], true, false];
    stop();
    speak();
  }

  const load = whenChanged(([text]) => {
    start = text && JSON.parse(text);
    isSpent = false;
    stop();
    for (const [at, [first]] of start?.tables.entries() ?? []) tables[at].showFaces(first[3].faces);
  });
  edits.addEventListener("edit", (/** @type {CustomEvent} */ { detail }) => {
    if (!detail.isStep) return;
    [presses, isNewRun] = [[], false];
    if (place) stop();
  });
  edits.addEventListener("confirmed", () => {
    if (!node.isConnected && isSettled()) presses = [];
    servePresses();
  });
  addEventListener("beforeprint", () => place && stop());
  return { node, slot, always: (data) => load([data.start, data.result]) };
}
