// Runs the protocol in this tab: it holds the state, and carries out the messages.
import * as protocol from "../../edits/protocol.js";
import { ownAddress, pushStep, writeAddress } from "./address.js";
import { isConnected, onConnectionChange, ROOT } from "./streamlit.js";

/** @import { Backup, Call, Drag, Log, Message, Receipt } from "../../edits/protocol.js" */

// Announces "edit" as one is made, with its `control`, `call` and `isStep`; and "confirmed" at each
// receipt.
export const edits = new EventTarget();

// The server hangs up on a message of about 25 MB.
const MOST_BYTES = 20e6;
const BACKUP = `backup ${ROOT}`;

let state = protocol.start(0, {}, 0);
/** @type {Map<number, (reply: any) => void>} */
const awaiting = new Map();
/** @type {((log: Log) => void) | null} */
let transmit = null;
/** @type {(() => void) | null} */
let finishTyping = null;
let alarm = 0;

/** @param {string} text */
export const hasRoomFor = (text) =>
  new Blob([JSON.stringify([state.edits, state.backup, text])]).size < MOST_BYTES;
export const isSettled = () => protocol.isSettled(state);

/**
 * Whether the server drew a control after applying the last edit made with it.
 * @param {{key: string, seen?: number}} data
 */
export const isCurrent = ({ key, seen = 0 }) => protocol.isCurrent(state, key, seen);

/** @param {any} event One of the protocol's, less the time. */
function happen(event) {
  const [after, messages] = protocol.step(state, { ...event, now: Date.now() });
  state = after;
  messages.forEach(carryOut);
}

/** @param {Message} message */
function carryOut(message) {
  switch (message.type) {
    case "send":
      return transmit?.(message.log);
    case "push":
      return pushStep(message) || happen({ type: "refused", message });
    case "write":
      return writeAddress(message) || happen({ type: "refused", message });
    case "reply":
      awaiting.get(message.number)(message.reply);
      return awaiting.delete(message.number);
    case "store":
      return store(message.backup);
    case "wake":
      clearTimeout(alarm);
      alarm = setTimeout(() => happen({ type: "woken" }), message.at - Date.now());
      return;
    case "back":
      return history.back();
    case "reload":
      return location.reload();
  }
}

// A browser may deny a page its storage. The backup then outlasts a restart, but not a reload.
/** @param {Backup} backup */
function store(backup) {
  try {
    // If there is no room for the new one, the old one must not come back in its place.
    sessionStorage.removeItem(BACKUP);
    sessionStorage.setItem(BACKUP, JSON.stringify(backup));
  } catch {}
}

/** @returns {Backup} */
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(BACKUP)) ?? {};
  } catch {
    return {};
  }
}

/**
 * Returns the edit's number. The options are explained in protocol.js.
 * @param {string} control
 * @param {Call} call
 * @param {{isStep?: boolean, drag?: Drag, asks?: boolean}} [options]
 */
export function sendEdit(control, call, { isStep = true, drag, asks } = {}) {
  enterTyping();
  happen({ type: "edit", control, call, isStep, drag, asks });
  const number = state.latest;
  edits.dispatchEvent(new CustomEvent("edit", { detail: { control, call, isStep } }));
  return number;
}

/**
 * Resolves to what the page makes for this control, or to null if it no longer offers that.
 * @param {string} control
 * @param {Call} call
 */
export function request(control, call) {
  const number = sendEdit(control, call, { isStep: false, asks: true });
  return new Promise((resolve) => awaiting.set(number, resolve));
}

/** @param {Receipt} receipt */
export function confirmEdits(receipt) {
  happen({ type: "receipt", receipt });
  edits.dispatchEvent(new Event("confirmed"));
}

/**
 * A tap elsewhere does not always take the focus from a box, so any later action enters its text.
 * @param {() => void} finish Enters it.
 * @param {boolean} [isStep] Whether Back is to undo it.
 */
export function startTyping(finish, isStep = false) {
  if (finish === finishTyping) return;
  enterTyping();
  finishTyping = finish;
  if (isStep) happen({ type: "typing" });
}

export function enterTyping() {
  const finish = finishTyping;
  finishTyping = null;
  finish?.();
}

export function startEdits() {
  const step = ownAddress((to) => {
    enterTyping();
    happen({ type: "moved", ...to });
    edits.dispatchEvent(new CustomEvent("edit", { detail: { call: [], isStep: false } }));
  });
  state = protocol.start(step, stored(), Date.now());
  onConnectionChange(() => isConnected() && happen({ type: "connection" }));
}

/** @param {(log: Log) => void} send */
export function connectEdits(send) {
  const wasUnsent = !transmit && !isSettled();
  transmit = send;
  if (wasUnsent) happen({ type: "connection" });
}
