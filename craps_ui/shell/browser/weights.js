// One die's six sliders. Weights stay text, so a face that is not moved keeps its exact weight.
import { button, make, write } from "./dom.js";
import { enterTyping } from "./edits.js";
import { percent, shares } from "./preview.js";
import { track } from "./slider.js";

const PIP_PLACES = ["4", "08", "048", "0268", "02468", "023568"];
const STEPS = 60;
const FINGER_STEP = 5;
const HEAVIEST = 1e9;
const FINEST_POWER = -20;
const LONGEST_WEIGHT = 5;

// The number that a weight's text stands for, or NaN.
export function weightValue(text) {
  const parts = /^(\+?[\d.]+(?:e[+-]?\d+)?)(?:\/(\d+))?(%?)$/i.exec(text.trim());
  return parts ? Number(parts[1]) / Number(parts[2] ?? 1) / (parts[3] ? 100 : 1) : NaN;
}

// A die's six weights, or null. The server reads the same forms, and explains what is wrong.
export function splitWeights(text) {
  const line = text
    .replace(/\s+%/g, "%")
    .replace(/[,;\s]+$/, "")
    .trim();
  const weights = line.includes(";")
    ? line.replaceAll(",", ".").split(";")
    : line.split(line.includes(",") ? "," : /\s+/);
  const readable = weights.length === 6 && weights.map(weightValue).every(Number.isFinite);
  return readable ? weights.map((weight) => weight.trim()) : null;
}

// The power of ten of one step, such that the sliders reach these weights: counts of rolls, say.
function stepPower(weights) {
  const heaviest = Math.max(...weights.map(weightValue)) || 1;
  return Math.max(Math.ceil(Math.log10(heaviest / STEPS) - 1e-9), FINEST_POWER);
}

function faceIcon(face) {
  const pips = [...PIP_PLACES[face - 1]].map((place) =>
    make("i", { style: `grid-area: ${1 + Math.floor(place / 3)} / ${1 + (place % 3)}` }),
  );
  return make("span", { class: "face", role: "img", "aria-label": `Face ${face}` }, ...pips);
}

function shortWeight(text) {
  if (text.length <= LONGEST_WEIGHT) return text;
  const value = weightValue(text);
  const notation = value < 0.01 ? "scientific" : "compact";
  return `≈${value.toLocaleString("en", { notation, maximumSignificantDigits: 2 })}`;
}

export function weightSliders({ onMove, onRelease, onCancel }) {
  let weights = [];
  let power = -1;

  const position = (at) => weightValue(weights[at]) / 10 ** power;
  const move = (at, steps) => {
    enterTyping(); // The other faces may have new weights waiting in the box.
    const weight = Math.min(Number(`${Math.min(Math.max(steps, 0), STEPS)}e${power}`), HEAVIEST);
    weights = weights.map((other, index) => (index === at ? `${weight}` : other));
    onMove(weights);
  };
  const rows = PIP_PLACES.map((_, at) => {
    const slider = track({
      onMove: (to) => move(at, to),
      onRelease,
      onCancel,
      fingerStep: FINGER_STEP,
    });
    slider.input.max = STEPS;
    const nudge = (sign, word, to) => {
      const press = () => {
        enterTyping();
        move(at, to(Number(position(at).toPrecision(12))));
        onRelease();
      };
      // The keyboard has the slider's arrow keys for this.
      return button(sign, press, { "aria-label": `Make face ${at + 1} ${word}`, tabindex: -1 });
    };
    const [weight, chance] = [make("b"), make("span", { class: "chance" })];
    const lighter = nudge("−", "lighter", (from) => Math.ceil(from) - 1);
    const heavier = nudge("+", "heavier", (from) => Math.floor(from) + 1);
    const cells = [faceIcon(at + 1), lighter, slider.node, heavier, weight, chance];
    return { node: make("div", { class: "weight" }, ...cells), slider, weight, chance };
  });
  const titles = ["Face", "Weight", "Chance"].map((title) => make("span", {}, title));
  const head = make("div", { class: "weight titles", "aria-hidden": true }, ...titles);

  function show(given, die) {
    // The scale holds still while the sliders themselves are making the changes.
    const same = (text, at) => weightValue(text) === weightValue(weights[at] ?? "");
    if (!given.every(same)) power = stepPower(given);
    weights = given;
    shares(weights.map(weightValue)).forEach((share, at) => {
      const { slider, weight, chance } = rows[at];
      slider.place(Math.round(position(at)));
      write(weight, shortWeight(weights[at]));
      weight.title = weights[at];
      write(chance, percent(share, 1));
      slider.input.setAttribute("aria-label", `Weight of face ${at + 1}${die}`);
      slider.input.setAttribute(
        "aria-valuetext",
        `weight ${weights[at]}, chance ${chance.textContent}`,
      );
    });
  }
  const node = make("div", {}, head, ...rows.map((row) => row.node));
  return { node, show, isSliding: () => rows.some(({ slider }) => slider.isSliding()) };
}
