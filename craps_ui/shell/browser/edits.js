// The log of edits. Every message to the server holds all that it has not confirmed, in order, and
// the address from which they start. So no slow link, abandoned run or restart can lose one.
import { isConnected, onConnectionChange } from "./streamlit.js";

// Announces "edit" as one is made, and "confirmed" at each receipt.
export const edits = new EventTarget();

// The server hangs up on a message of about 25 MB.
const MOST_BYTES = 20e6;
const LONG_TEXT = 1e5;

const latestOf = new Map();
const awaited = new Map();
let log = { start: "", since: 0, edits: [], dragging: false };
let latest = 0;
let transmitted = 0;
let restUntil = 0;
let resting;
let transmit = null;
let finishTyping = null;

export const hasRoomFor = (text) => new Blob([JSON.stringify([log, text])]).size < MOST_BYTES;
export const isSettled = () => !log.edits.length && !log.dragging;

function flush() {
  clearTimeout(resting);
  // The first receipt brings the address at which the log starts.
  if (!transmit || !log.isStarted) return;
  transmitted = latest;
  transmit({ ...log });
}

// `isStep` makes it a step for Back. A drag's edits have a `drag` of "moving", and at last "done":
// they make one step, and while one is in flight the newest waits in place of all the others.
export function sendEdit(control, call, { isStep = true, drag } = {}) {
  enterTyping();
  const continues = Boolean(drag) && log.dragging;
  const earlier = log.edits.filter(([number]) => !(continues && number > transmitted));
  // The clock keeps numbers rising if a reloaded page meets its old session.
  latest = Math.max(latest + 1, Date.now());
  latestOf.set(control, latest);
  log = { ...log, edits: [...earlier, [latest, control, call]], dragging: drag === "moving" };
  if (drag) sendWhenFree();
  else flush();
  edits.dispatchEvent(new CustomEvent("edit", { detail: { number: latest, isStep, continues } }));
  return latest;
}

function sendWhenFree() {
  clearTimeout(resting);
  if (latest === transmitted || log.edits.some(([number]) => number <= transmitted)) return;
  resting = setTimeout(flush, log.dragging ? restUntil - performance.now() : 0);
}

// Resolves to what the page makes for this control, or to null if it no longer offers that.
export function request(control, call) {
  return new Promise((resolve) => awaited.set(sendEdit(control, call, { isStep: false }), resolve));
}

export function confirmEdits({ applied, address, reply, rest }) {
  if (applied < log.since) return;
  const wasStarted = log.isStarted;
  // Streamlit repeats the last message at every tap on a fold, so a long one must be replaced.
  const wasLong = log.edits.some(([n, , call]) => n <= applied && call.at(-1)?.length > LONG_TEXT);
  const left = log.edits.filter(([number]) => number > applied);
  log = { ...log, isStarted: true, start: address, since: applied, edits: left };
  restUntil = performance.now() + rest;
  const answered = [...awaited].filter(([number]) => number <= applied);
  for (const [number, resolve] of answered) {
    awaited.delete(number);
    resolve(reply?.[0] === number ? reply[1] : null);
  }
  // The server stops at a request, and leaves the later edits for the next message.
  if (wasLong || (left.length && (answered.length || !wasStarted))) flush();
  else sendWhenFree();
  edits.dispatchEvent(new Event("confirmed"));
}

// Whether the server drew a control after applying the last edit made with it.
export function isCurrent({ key, seen = 0 }) {
  return seen >= (latestOf.get(key) ?? 0);
}

// A tap elsewhere does not always take the focus from a box, so any later action enters its text.
export function startTyping(finish) {
  if (finish !== finishTyping) enterTyping();
  finishTyping = finish;
}

export function enterTyping() {
  const finish = finishTyping;
  finishTyping = null;
  finish?.();
}

export function connectEdits(send) {
  // Streamlit drops what is sent while the connection is down, and the server may be a new one.
  if (!transmit) onConnectionChange(() => isConnected() && flush());
  transmit = send;
  sendWhenFree();
}
