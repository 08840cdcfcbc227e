// The browser's half of the protocol, as a pure function. The server's half is protocol.py.
// Every log that it sends holds all the edits that are not confirmed, in order, and the address from
// which they start. So no slow link, abandoned run or restart can lose one.
import {
  openStep,
  reserve,
  settleAt,
  stepsAt,
  withoutPush,
  withStep,
  withTrail,
} from "./history.js";

/** @import { Push, Steps } from "./history.js" */

const LONG_TEXT = 1e5;
// Safari allows only so many changes to the history in half a minute.
const RETRY_MS = 1000;
const MOVE = "address";

/** @typedef {unknown[]} Call An action's name, and its arguments. */
/** @typedef {Record<string, Call>} Backup The calls that rebuild what no address holds. */
/** @typedef {Record<string, Call | null>} Changes To a backup. Null removes. */
/** @typedef {"moving" | "done"} Drag Marks an edit as part of a drag, or as its end. */
/** @typedef {{number: number, control: string, call: Call, drag?: Drag}} Edit */

/**
 * @typedef {object} Log As log.py reads it.
 * @property {string} start
 * @property {number} since
 * @property {[number, string, Call][]} edits
 * @property {boolean} dragging
 * @property {Backup | null} backup
 * @property {number} revision
 */

/**
 * @typedef {object} Receipt As protocol.py and the end of a page write it.
 * @property {number} applied
 * @property {string} address
 * @property {[number, string][]} trail
 * @property {[number, unknown] | null} reply
 * @property {number} revision
 * @property {Changes} changes
 * @property {number} rest For so many ms, a drag is to send nothing.
 * @property {{open: Call}} calls
 */

/**
 * @typedef {object} State
 * @property {Receipt | null} receipt The newest. The log starts where it ends.
 * @property {Edit[]} edits Those that it does not confirm.
 * @property {number} latest The number of the last edit made,
 * @property {number} sent and of the last one sent.
 * @property {Record<string, number>} latestOf By control.
 * @property {number[]} awaited The requests among the edits.
 * @property {boolean} isDragging
 * @property {number} restUntil
 * @property {Backup} backup
 * @property {number} revision Of the backup. A server whose own is lower lacks it.
 * @property {Steps} steps
 */

/**
 * An edit that `isStep` is a step for Back, and a drag's edits make one. "typing" is the first key
 * in a box whose text will be such an edit. "moved" is Back or Forward.
 * @typedef {{now: number} & (
 *   | {type: "edit", control: string, call: Call, isStep: boolean, drag?: Drag, asks?: boolean}
 *   | {type: "typing"}
 *   | {type: "moved", step: number, address: string}
 *   | {type: "receipt", receipt: Receipt}
 *   | {type: "refused", message: Push | Write}
 *   | {type: "connection"}
 *   | {type: "woken"}
 * )} Event
 */

/** @typedef {{type: "write", step: number, address: string}} Write */
/**
 * @typedef {Push | Write
 *   | {type: "send", log: Log}
 *   | {type: "reply", number: number, reply: unknown}
 *   | {type: "store", backup: Backup}
 *   | {type: "wake", at: number}
 *   | {type: "back" | "reload"}
 * } Message
 */
/** @typedef {[State, Message[]]} Outcome */

/**
 * @param {number} step The id of the history's current step.
 * @param {Backup} backup What the tab had stored.
 * @param {number} now
 * @returns {State}
 */
export function start(step, backup, now) {
  return {
    receipt: null,
    edits: [],
    latest: 0,
    sent: 0,
    latestOf: {},
    awaited: [],
    isDragging: false,
    restUntil: 0,
    backup,
    revision: Object.keys(backup).length ? now : 0,
    steps: stepsAt(step),
  };
}

/** @type {(state: State) => boolean} */
const owesBackup = ({ receipt, revision }) => (receipt?.revision ?? 0) < revision;

/** @type {(state: State) => boolean} */
export const isSettled = (state) => !state.edits.length && !state.isDragging && !owesBackup(state);

/**
 * Whether the server drew a control after applying the last edit made with it.
 * @type {(state: State, control: string, seen: number) => boolean}
 */
export const isCurrent = (state, control, seen) => seen >= (state.latestOf[control] ?? 0);

/**
 * The state after an event, and what the browser is to do.
 * @param {State} state
 * @param {Event} event
 * @returns {Outcome}
 */
export function step(state, event) {
  const { now } = event;
  switch (event.type) {
    case "edit":
      return edit(state, event);
    case "typing": {
      const latest = nextNumber(state, now);
      const [steps, pushes] = reserve(state.steps, latest);
      return [{ ...state, latest, steps }, pushes];
    }
    case "moved":
      return move(state, event);
    case "receipt":
      return confirm(state, event.receipt, now);
    case "refused":
      if (event.message.type === "write") return [state, [{ type: "wake", at: now + RETRY_MS }]];
      return [{ ...state, steps: withoutPush(state.steps, event.message) }, []];
    // What was sent while it was down is lost, and the server may be a new one.
    case "connection":
      return send(state);
    case "woken":
      return then(sendWhenFree(state, now), writeAddress);
  }
}

/** @type {(outcome: Outcome, next: (state: State) => Outcome) => Outcome} */
function then([state, messages], next) {
  const [after, more] = next(state);
  return [after, [...messages, ...more]];
}

/**
 * The clock keeps numbers rising if a reloaded page meets its old session.
 * @type {(state: State, now: number) => number}
 */
const nextNumber = ({ latest }, now) => Math.max(latest + 1, now);

/** @type {(edit: Edit) => string} */
const target = ({ control, call }) => JSON.stringify([control, call.slice(0, -1)]);

/** @type {(state: State, event: Omit<Event & {type: "edit"}, "type">) => Outcome} */
function edit(state, { control, call, isStep, drag, asks, now }) {
  const number = nextNumber(state, now);
  const made = { number, control, call, drag };
  // While a drag waits to be sent, its newest value stands for all the others.
  const last = state.edits.at(-1);
  const replaces = last?.drag === "moving" && last.number > state.sent && drag;
  const earlier =
    replaces && target(last) === target(made) ? state.edits.slice(0, -1) : state.edits;
  /** @type {[Steps, Push[]]} */
  let [steps, pushes] = [state.steps, []];
  if (isStep && drag && state.isDragging) steps = withStep(steps, { edit: number });
  else if (isStep) [steps, pushes] = openStep(steps, number);
  const after = {
    ...state,
    edits: [...earlier, made],
    latest: number,
    latestOf: { ...state.latestOf, [control]: number },
    awaited: asks ? [...state.awaited, number] : state.awaited,
    isDragging: drag === "moving",
    steps,
  };
  return then([after, pushes], (each) => (drag ? sendWhenFree(each, now) : send(each)));
}

/** @type {(state: State, event: Event & {type: "moved"}) => Outcome} */
function move(state, { step: id, address: inBar, now }) {
  if (!state.receipt) return [state, [{ type: "reload" }]];
  const { byId, isSpare, written } = state.steps;
  const { address = inBar, edit: after = 0 } = byId[id] ?? {};
  const call = [...state.receipt.calls.open, address, after];
  const [moved, messages] = edit(state, { control: MOVE, call, isStep: false, now });
  const steps = withStep(stepsAt(id, byId), { edit: moved.latest });
  // The step just left changed nothing, so it should not cost a press of Back.
  if (isSpare && address === written) messages.push({ type: "back" });
  return [{ ...moved, steps }, messages];
}

/** @type {(state: State, receipt: Receipt, now: number) => Outcome} */
function confirm(state, receipt, now) {
  const { applied, reply } = receipt;
  if (state.receipt && applied < state.receipt.applied) return [state, []];
  const reached = new Map(receipt.trail);
  const answered = state.awaited.filter((number) => number <= applied);
  const edits = state.edits.filter(({ number }) => number > applied);
  /** @type {State} */
  const after = {
    ...state,
    receipt,
    edits: edits.map((each) => withKnownAddress(each, reached)),
    awaited: state.awaited.filter((number) => number > applied),
    restUntil: now + receipt.rest,
    steps: withTrail(state.steps, reached),
  };
  /** @type {Message[]} */
  const replies = answered.map((number) => ({
    type: "reply",
    number,
    reply: reply?.[0] === number ? reply[1] : null,
  }));
  // The server stops at a request, and leaves the later edits.
  const isHeldUp = edits.length > 0 && answered.length > 0;
  // Streamlit repeats the last log at every run of its own, so a long one must be replaced.
  const wasLong = state.edits.some(
    ({ number, call }) => number <= applied && `${call.at(-1)}`.length > LONG_TEXT,
  );
  const isDue = isHeldUp || wasLong || owesBackup(after);
  const kept = then([after, replies], (each) => keepBackup(each, receipt));
  const sent = then(kept, (each) => (isDue ? send(each) : sendWhenFree(each, now)));
  return then(sent, writeAddress);
}

/**
 * The server forgets where an edit led once that is confirmed, so a move back to it must say.
 * @type {(edit: Edit, reached: Map<number, string>) => Edit}
 */
function withKnownAddress(edit, reached) {
  const address = edit.control === MOVE ? reached.get(Number(edit.call.at(-1))) : undefined;
  return address === undefined ? edit : { ...edit, call: [...edit.call.slice(0, -2), address, 0] };
}

/** @type {(state: State, receipt: Receipt) => Outcome} */
function keepBackup(state, { changes, revision }) {
  if (revision <= state.revision) return [state, []];
  const all = Object.entries({ ...state.backup, ...changes });
  const backup = Object.fromEntries(all.flatMap(([name, call]) => (call ? [[name, call]] : [])));
  return [{ ...state, backup, revision }, [{ type: "store", backup }]];
}

/** @type {(state: State) => Outcome} */
function send(state) {
  if (!state.receipt) return [state, []];
  /** @type {Log} */
  const log = {
    start: state.receipt.address,
    since: state.receipt.applied,
    edits: state.edits.map(({ number, control, call }) => [number, control, call]),
    dragging: state.isDragging,
    backup: owesBackup(state) ? state.backup : null,
    revision: state.revision,
  };
  return [{ ...state, sent: state.latest }, [{ type: "send", log }]];
}

/**
 * A drag sends when all that was sent is confirmed, and the server has had its rest.
 * @type {(state: State, now: number) => Outcome}
 */
function sendWhenFree(state, now) {
  const { edits, sent, isDragging, restUntil } = state;
  if (!edits.length || edits[0].number <= sent) return [state, []];
  return isDragging && now < restUntil ? [state, [{ type: "wake", at: restUntil }]] : send(state);
}

/** @type {(state: State) => Outcome} */
function writeAddress(state) {
  if (!state.receipt || !isSettled(state)) return [state, []];
  const { address } = state.receipt;
  const steps = settleAt(state.steps, address);
  return [{ ...state, steps }, [{ type: "write", step: steps.current, address }]];
}
