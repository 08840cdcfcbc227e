// One die's six sliders. Weights stay text, so a face that is not moved keeps its exact weight.
import { button, faceIcon, make, write } from "./dom.js";
import { track } from "./slider.js";

/** @import { Drag } from "../../edits/protocol.js" */
/** @import { Control } from "./types.js" */

const FACES = [1, 2, 3, 4, 5, 6];
const STEPS = 60;
const FINGER_STEP = 5;
const HEAVIEST = 1e9;
const FINEST_POWER = -20;
const LONGEST_WEIGHT = 5;

// The server writes a weight as a decimal or as a fraction.
function weightValue(text) {
  const [above, below = 1] = text.split("/");
  return above / below;
}

/** @param {string[]} weights */
export function shares(weights) {
  const values = weights.map(weightValue);
  const total = values.reduce((sum, value) => sum + value, 0);
  return values.map((value) => value / total);
}

// A percentage that is never rounded to "never" or "always".
export function percent(share) {
  if (!Number.isFinite(share)) return "–";
  if (share > 0 && share < 0.005) return "<1%";
  if (share < 1 && share >= 0.995) return ">99%";
  return `${Math.round(100 * share)}%`;
}

function shortWeight(text) {
  if (text.length <= LONGEST_WEIGHT) return text;
  const value = weightValue(text);
  const notation = value < 0.01 ? "scientific" : "compact";
  return `≈${value.toLocaleString("en", { notation, maximumSignificantDigits: 2 })}`;
}

const tidy = (value) => Number(value.toPrecision(12));

// A slider's step, such that it reaches this weight: a count of rolls, say.
function unitFor(heaviest) {
  const power = Math.max(Math.ceil(Math.log10(heaviest / STEPS) - 1e-9), FINEST_POWER);
  const units = power === 0 ? [0.2, 0.5, 1] : [Number(`1e${power}`)];
  return units.find((unit) => unit * STEPS >= heaviest) ?? units.at(-1);
}

// As `nudge_weight` in dice_editor.py, whose answer replaces this one.
function nudged(weight, power, direction) {
  let step = Number(`1e${power}`);
  const at = () => tidy(weight / step);
  while (at() > 100 || (at() === 100 && direction > 0)) step *= 10;
  return step * (direction > 0 ? Math.floor(at()) + 1 : Math.ceil(at()) - 1);
}

/**
 * @param {Control} control
 * @param {object} listeners
 * @param {(weights: string[]) => void} listeners.onMove
 * @param {(face: number, weight: string, drag?: Drag) => void} listeners.onEnter
 * @param {(face: number, power: number, direction: number) => void} listeners.onNudge
 */
export function weightSliders(control, { onMove, onEnter, onNudge }) {
  /** @type {string[]} */
  let weights = [];
  let unit = 0.1;

  const finestPower = () => Math.min(Math.round(Math.log10(unit)), -1);
  const move = (at, to) => {
    weights = [...weights];
    weights[at] = `${Math.min(Math.max(tidy(to), 0), HEAVIEST)}`;
    onMove(weights);
  };
  const rows = FACES.map((face, at) => {
    const step = (direction) =>
      move(at, nudged(weightValue(weights[at]), finestPower(), direction));
    const slider = track({
      isLive: () => control.data.live,
      onMove: (to) => move(at, to * unit),
      onEnter: (_, drag) => onEnter(face, weights[at], drag),
      onCancel: () => control.refresh(),
      onArrow: step,
      fingerStep: FINGER_STEP,
    });
    slider.input.max = `${STEPS}`;
    const nudge = (sign, word, direction) => {
      const press = () => {
        const power = finestPower();
        step(direction);
        onNudge(face, power, direction);
      };
      // The keyboard has the slider's arrow keys for this.
      return button(sign, press, { "aria-label": `Make face ${face} ${word}`, tabindex: -1 });
    };
    const [weight, chance] = [make("b"), make("span", { class: "chance" })];
    const [lighter, heavier] = [nudge("−", "lighter", -1), nudge("+", "heavier", 1)];
    const cells = [faceIcon(face), lighter, slider.node, heavier, weight, chance];
    return { node: make("div", { class: "weight" }, ...cells), slider, weight, chance };
  });

  function show(given, die) {
    const values = given.map(weightValue);
    const heaviest = Math.max(...values) || 1;
    // The scale holds still while the sliders themselves are making the changes, and reach them.
    const isNew = values.some((value, at) => value !== weightValue(weights[at] ?? "0"));
    if (isNew || tidy(heaviest / unit) > STEPS) unit = unitFor(heaviest);
    weights = given;
    shares(weights).forEach((share, at) => {
      const { slider, weight, chance } = rows[at];
      slider.place(Math.round(values[at] / unit));
      write(weight, shortWeight(weights[at]));
      weight.title = `Weight ${weights[at]}`;
      write(chance, percent(share));
      chance.title = `The chance of a ${at + 1}`;
      slider.input.setAttribute("aria-label", `Weight of face ${at + 1}${die}`);
      slider.input.setAttribute(
        "aria-valuetext",
        `weight ${weights[at]}, chance ${percent(share)}`,
      );
    });
  }
  const node = make("div", {}, ...rows.map((row) => row.node));
  return { node, show, isSliding: () => rows.some(({ slider }) => slider.isSliding()) };
}
