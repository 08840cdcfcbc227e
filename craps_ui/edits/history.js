// The steps of the browser's history, as pure functions for protocol.js. An edit opens its step at
// once, so that Back undoes it even before the server has answered. A receipt gives it its address.

/**
 * @typedef {object} Step
 * @property {number} edit Its last edit, or 0 once that is settled.
 * @property {string} [address] Where that led, once the server has told.
 */

/**
 * @typedef {object} Steps
 * @property {Record<number, Step>} byId
 * @property {number} current
 * @property {string | null} written The current step's address, unless an edit has outdated it.
 * @property {string | null} before The address before the current step.
 * @property {boolean} isSpare Whether those two turned out alike, so that the step can be reused.
 * @property {boolean} isReserved Whether the current step is for text that is still being typed.
 */

/** @typedef {{type: "push", step: number, from: number}} Push */

/** @type {(current: number, byId?: Record<number, Step>) => Steps} */
export const stepsAt = (current, byId = {}) => ({
  byId,
  current,
  written: null,
  before: null,
  isSpare: false,
  isReserved: false,
});

/** @type {(steps: Steps, step: Step) => Steps} */
export const withStep = (steps, step) => ({
  ...steps,
  byId: { ...steps.byId, [steps.current]: step },
});

/**
 * Makes sure of a step that no edit has used yet.
 * @param {Steps} steps
 * @param {number} id For a new one.
 * @returns {[Steps, Push[]]}
 */
export function reserve(steps, id) {
  if (steps.isSpare || steps.isReserved) return [{ ...steps, isReserved: true }, []];
  const { byId, current: from } = steps;
  const opened = withStep({ ...steps, current: id, isReserved: true }, byId[from] ?? { edit: 0 });
  return [opened, [{ type: "push", step: id, from }]];
}

/**
 * Gives an edit a step of its own.
 * @param {Steps} steps
 * @param {number} edit
 * @returns {[Steps, Push[]]}
 */
export function openStep(steps, edit) {
  const [{ current, byId, written }, pushes] = reserve(steps, edit);
  return [withStep({ ...stepsAt(current, byId), before: written }, { edit }), pushes];
}

/**
 * The browser has refused a new step, so the one before it takes its edit.
 * @param {Steps} steps
 * @param {Push} push
 */
export function withoutPush({ byId }, { step, from }) {
  return withStep(stepsAt(from, byId), byId[step]);
}

/**
 * @param {Steps} steps
 * @param {Map<number, string>} reached The address after each of some edits.
 * @returns {Steps}
 */
export function withTrail(steps, reached) {
  const known = Object.entries(steps.byId).map(([id, { edit, address }]) => [
    id,
    { edit, address: reached.get(edit) ?? address },
  ]);
  return { ...steps, byId: Object.fromEntries(known) };
}

/**
 * Every edit is confirmed, and they have led here.
 * @param {Steps} steps
 * @param {string} address
 */
export function settleAt(steps, address) {
  const isSpare = address === steps.before;
  return withStep({ ...steps, written: address, isSpare }, { edit: 0, address });
}
