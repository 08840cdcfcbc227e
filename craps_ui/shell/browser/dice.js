// The dice editor. It owns the dice, {die1, die2, srr} as a link writes them, and sends them whole.
import { make, pills, write } from "./dom.js";
import { edits, enterTyping, expectReply } from "./edits.js";
import { textBox } from "./fields.js";
import { preview } from "./preview.js";
import { splitWeights, weightSliders, weightValue } from "./weights.js";

const TYPED_HINT = "Six numbers such as 2, 0.5, 1/6 or 25%. They need not add up to 1.";
const CONTROL_HINT =
  "Some shooters claim to throw fewer sevens. Fair dice give one 7 in 6 throws: try 7. " +
  "Leave it empty for no control.";

function labelledBox(title, onEnter) {
  const box = textBox("input", onEnter);
  const label = make("span", {}, title);
  return { ...box, label, node: make("label", { class: "typed" }, label, box.node) };
}

export function diceField(control) {
  let dice = null;
  let die = "die1";
  let spareDie = null;

  const change = (changes) => {
    dice = { ...dice, ...changes };
    draw();
  };
  const send = () => control.send(JSON.stringify(dice));
  const enter = (changes) => {
    enterTyping();
    change(changes);
    send();
  };
  // Text that is no die leaves the sliders at the weights in force.
  const weightsOf = (name) => {
    const { inForce } = control.data;
    return splitWeights(dice[name] ?? dice.die1) ?? splitWeights(inForce[name] ?? inForce.die1);
  };

  const presets = pills((name) => enter(control.data.presets[name].dice));
  presets.node.setAttribute("aria-label", "Well-known dice");
  presets.node.className += " presets";
  const about = make("p", { class: "note" });
  const tabs = pills((name) => {
    enterTyping();
    die = name;
    draw();
  });
  tabs.offer([
    ["die1", "Die 1"],
    ["die2", "Die 2"],
  ]);
  tabs.node.setAttribute("aria-label", "The die to change");
  const sliders = weightSliders({
    onMove: (weights) => change({ [die]: weights.join(",") }),
    onRelease: send,
    onCancel() {
      if (control.sent) change(JSON.parse(control.sent));
      control.refresh();
    },
  });
  const forecast = preview();
  const typed = ["die1", "die2"].map((name) => labelledBox("", (text) => enter({ [name]: text })));
  const twoDice = make("input", { type: "checkbox", role: "switch" });
  twoDice.addEventListener("change", () => {
    const different = twoDice.checked;
    enterTyping();
    spareDie = dice.die2 ?? spareDie;
    die = different ? "die2" : "die1";
    enter({ die2: different ? (spareDie ?? dice.die1) : null });
  });
  const sevens = labelledBox("Dice control: throws for each 7", (text) => {
    enter({ srr: text.trim() || null });
  });
  const more = make(
    "details",
    {},
    make("summary", {}, "Type weights, second die, dice control"),
    make("label", { class: "switch" }, twoDice, "Load the second die differently"),
    ...typed.map((box) => box.node),
    make("p", { class: "note" }, TYPED_HINT),
    sevens.node,
    make("p", { class: "note" }, CONTROL_HINT),
  );

  function draw() {
    const { presets: offered, rules } = control.data;
    const two = dice.die2 !== null;
    if (!two) die = "die1";
    const matches = (preset) =>
      Object.entries(preset.dice).every(([name, text]) => dice[name] === text);
    const chosen = Object.keys(offered).find((name) => matches(offered[name]));
    presets.offer(Object.keys(offered).map((name) => [name, name]));
    presets.press([chosen]);
    write(about, offered[chosen]?.about);
    tabs.node.hidden = typed[1].node.hidden = !two;
    tabs.press([die]);
    twoDice.checked = two;
    sliders.show(weightsOf(die), two ? ` of die ${die.at(-1)}` : "");
    typed.forEach((box, at) => {
      const text = dice[`die${at + 1}`] ?? "";
      write(box.label, two ? `Weights of die ${at + 1}` : "Weights of faces 1 to 6");
      box.put(splitWeights(text)?.join(", ") ?? text);
    });
    sevens.put(dice.srr ?? "");
    forecast.node.hidden = !rules;
    if (rules) {
      const [first, second] = ["die1", "die2"].map((name) => weightsOf(name).map(weightValue));
      forecast.show(first, second, dice.srr === null ? null : weightValue(dice.srr), rules);
    }
  }

  // The next move must build on the reset dice, even before the server has answered.
  edits.addEventListener("sent reset", () => {
    spareDie = null;
    change(control.data.afterReset);
    control.sent = JSON.stringify(dice);
    expectReply(control.data.key);
  });
  // Whatever comes and goes lies below the sliders, so that none moves from under a finger.
  const parts = [
    presets.node,
    tabs.node,
    sliders.node,
    forecast.node,
    about,
    control.problem,
    more,
  ];
  return {
    node: make("div", { class: "dice" }, ...parts),
    always: () => dice && draw(),
    show: ({ value }) => change(JSON.parse(value)),
    isBusy: sliders.isSliding,
  };
}
