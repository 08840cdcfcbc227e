// One die's six sliders. Weights stay text, so a face that is not moved keeps its exact weight.
import { button, faceIcon, make, write } from "./dom.js";
import { track } from "./slider.js";

const FACES = [1, 2, 3, 4, 5, 6];
const FINGER_STEP = 5;
const HEAVIEST = 1e9;
const FINEST_POWER = -20;
const LONGEST_WEIGHT = 5;

// The server writes a weight as a decimal or as a fraction.
function weightValue(text) {
  const [above, below = 1] = text.split("/");
  return above / below;
}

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

export function weightSliders(control, { onMove, onEnter, onNudge }) {
  let weights = [];
  // One step is this power of ten, such that the sliders reach the weights: counts of rolls, say.
  let power = -1;

  const position = (at) => Number((weightValue(weights[at]) / 10 ** power).toPrecision(12));
  const move = (at, steps) => {
    const within = Math.min(Math.max(steps, 0), control.data.steps);
    weights = [...weights];
    weights[at] = `${Math.min(Number(`${within}e${power}`), HEAVIEST)}`;
    onMove(weights);
  };
  const rows = FACES.map((face, at) => {
    const slider = track({
      isLive: () => control.data.live,
      onMove: (to) => move(at, to),
      onEnter: (_, drag) => onEnter(face, weights[at], drag),
      onCancel: () => control.refresh(),
      fingerStep: FINGER_STEP,
    });
    const nudge = (sign, word, direction, round) => {
      const press = () => {
        move(at, round(position(at)) + direction);
        onNudge(face, power, direction);
      };
      // The keyboard has the slider's arrow keys for this.
      return button(sign, press, { "aria-label": `Make face ${face} ${word}`, tabindex: -1 });
    };
    const [weight, chance] = [make("b"), make("span", { class: "chance" })];
    const [lighter, heavier] = [
      nudge("−", "lighter", -1, Math.ceil),
      nudge("+", "heavier", 1, Math.floor),
    ];
    const cells = [faceIcon(face), lighter, slider.node, heavier, weight, chance];
    return { node: make("div", { class: "weight" }, ...cells), slider, weight, chance };
  });

  function show(given, die) {
    const { steps } = control.data;
    // The scale holds still while the sliders themselves are making the changes.
    if (given.some((text, at) => weightValue(text) !== weightValue(weights[at] ?? "0"))) {
      const heaviest = Math.max(...given.map(weightValue)) || 1;
      power = Math.max(Math.ceil(Math.log10(heaviest / steps) - 1e-9), FINEST_POWER);
    }
    weights = given;
    shares(weights).forEach((share, at) => {
      const { slider, weight, chance } = rows[at];
      slider.input.max = steps;
      slider.place(Math.round(position(at)));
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
