// The dice editor. Each edit names one preset or one face. It shows here at once, until the server
// has applied it.
import { make, pills, write } from "./dom.js";
import { edits, isCurrent } from "./edits.js";
import { popover } from "./menu.js";
import { totalsChart } from "./totals.js";
import { weightSliders } from "./weights.js";

/** @import { Control, Field } from "./types.js" */

const PRESETS_IN_VIEW = 2;
const WEIGHT = "A face of weight 2 comes twice as often as one of weight 1.";

/** @type {(control: Control) => Field} */
export function diceField(control) {
  // One list of weights, or two if the dice differ.
  /** @type {string[][] | null} */
  let dice = null;
  /** @type {string[] | undefined} What the second die was, before it followed the first. */
  let spare;
  let die = 1;

  function choose(name) {
    more.close();
    control.send(name);
    dice = control.data.presets[name].dice;
    draw();
  }
  const [presets, others] = [pills(choose), pills(choose)];
  const more = popover("Other", { class: "more", "aria-label": "Other dice" });
  presets.node.setAttribute("aria-label", "Well-known dice");
  others.node.setAttribute("aria-label", "Other well-known dice");
  more.panel.append(others.node);
  const title = make("b");
  const tabs = pills((number) => {
    die = Number(number);
    draw();
  });
  tabs.offer([
    ["1", "Die 1"],
    ["2", "Die 2"],
  ]);
  tabs.node.setAttribute("aria-label", "The die to change");
  const sliders = weightSliders(control, {
    onMove(weights) {
      dice = dice.map((other, at) => (at + 1 === die ? weights : other));
      draw();
    },
    onEnter: (face, text, drag) => control.call([...control.data.weigh, die, face, text], drag),
    onNudge: (...nudge) => control.call([...control.data.nudge, die, ...nudge]),
  });
  const totals = totalsChart();
  const about = make("p", { class: "note" });

  function draw() {
    const { presets: offered, controlled } = control.data;
    const two = dice.length === 2;
    if (!two) die = 1;
    const names = Object.keys(offered);
    const chosen = names.find((name) => `${offered[name].dice}` === `${dice}`);
    const options = names.map((name) => [name, name]);
    presets.offer(options.slice(0, PRESETS_IN_VIEW));
    others.offer(options.slice(PRESETS_IN_VIEW));
    // The first preset is fair dice, which those under control are not.
    for (const group of [presets, others])
      group.press(controlled && chosen === names[0] ? [] : [chosen]);
    write(about, [offered[chosen]?.about, controlled].filter(Boolean).join(" "));
    write(title, control.data.title);
    title.hidden = two;
    tabs.node.hidden = !two;
    tabs.press([`${die}`]);
    sliders.show(dice[die - 1], two ? ` of die ${die}` : "");
    totals.show(dice, control.data);
  }

  /** @param {string[][]} given */
  function take(given) {
    // A second die that has just been set apart is the one to change.
    if (dice?.length === 1 && given.length === 2) die = 2;
    dice = given;
    draw();
  }

  function show(data) {
    spare = data.spare;
    take(data.dice);
  }

  // The switch for a second die decides what the sliders mean, so it too must show here at once.
  edits.addEventListener("edit", (/** @type {CustomEvent} */ { detail }) => {
    if (!dice || detail.control !== control.data.twoDice.key) return;
    spare = dice[1] ?? spare;
    take(detail.call.at(-1) === "1" ? [dice[0], spare ?? dice[0]] : [dice[0]]);
  });
  const isBusy = () => sliders.isSliding() || (dice && !isCurrent(control.data.twoDice));
  const head = make("div", { class: "presets" }, title, tabs.node, presets.node, more.node);
  // Whatever comes and goes lies below the sliders, so that none moves from under a finger.
  const node = make(
    "div",
    { class: "dice" },
    head,
    sliders.node,
    make("p", { class: "note" }, WEIGHT),
    control.problem,
    totals.node,
    about,
  );
  return { node, always: () => dice && draw(), show, isBusy };
}
