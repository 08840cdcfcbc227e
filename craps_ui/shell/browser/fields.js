// The plain kinds of control.
import { button, make, pills, whenChanged, write } from "./dom.js";
import { enterTyping, startTyping } from "./edits.js";
import { track } from "./slider.js";

/** @import { Control, Field } from "./types.js" */

const PAUSE_MS = 1000;

/** @type {(control: Control) => Field} */
export function sliderField(control) {
  const shown = make("output", { "aria-hidden": true });
  let stops = [];
  const name = (index) => {
    write(shown, stops[index][1]);
    slider.input.setAttribute("aria-valuetext", stops[index][1]);
  };
  const slider = track({
    isLive: () => control.data.live,
    onMove: name,
    onEnter: (index, drag) => control.send(stops[index][0], drag),
    onCancel: () => control.refresh(),
  });
  const show = ({ options, value }) => {
    stops = options;
    slider.input.max = `${stops.length - 1}`;
    slider.place(stops.findIndex(([text]) => text === value));
    name(slider.input.valueAsNumber);
  };
  return { node: slider.node, named: slider.input, beside: shown, show, isBusy: slider.isSliding };
}

/** @type {(control: Control) => Field} */
export function choiceField(control) {
  const group = pills((value) => {
    group.press([value]);
    control.send(value);
  });
  const show = ({ options, value }) => {
    group.offer(options);
    group.press([value]);
  };
  return { node: group.node, named: group.node, show };
}

/** @type {(control: Control) => Field} */
export function severalField(control) {
  let chosen = [];
  const group = pills((value) => {
    chosen = chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value];
    group.press(chosen);
    control.send(`${chosen.includes(value) ? "+" : "-"}${value}`);
  });
  const show = ({ options, value }) => {
    group.offer(options);
    chosen = value.split(",").filter((each) => options.some(([known]) => known === each));
    group.press(chosen);
  };
  return { node: group.node, named: group.node, show };
}

/** @type {(control: Control) => Field} */
export function dropdownField(control) {
  const node = make("select", { onchange: () => control.send(node.value) });
  const offer = whenChanged((options) =>
    node.replaceChildren(...options.map(([value, title]) => make("option", { value }, title))),
  );
  const show = ({ options, value }) => {
    offer(options);
    node.value = value;
  };
  return { node, named: node, show };
}

/** @type {(control: Control) => Field} */
export function toggleField(control) {
  const onchange = () => control.send(node.checked ? control.data.on : control.data.off);
  const node = make("input", { type: "checkbox", role: "switch", onchange });
  return { node, named: node, show: ({ on, value }) => (node.checked = value === on) };
}

// A box whose text is entered by Enter, by leaving it, or by the next action anywhere.
/**
 * @param {"input" | "textarea"} tag
 * @param {Control} control
 */
function textBox(tag, control) {
  const input = make(tag, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
  const node = make("div", { class: "box" }, input);
  const finish = () => {
    node.classList.remove("typing");
    control.send(input.value);
  };
  input.addEventListener("input", () => {
    node.classList.add("typing");
    startTyping(finish, !control.data.private);
  });
  input.addEventListener("blur", enterTyping);
  if (tag === "input") {
    input.enterKeyHint = "done";
    input.onkeydown = ({ key }) => {
      if (key === "Enter") enterTyping();
    };
  }
  const isBusy = () => node.classList.contains("typing");
  const put = (text) => {
    if (!isBusy() && input.value !== text) input.value = text;
  };
  return { node, input, put, isBusy };
}

/** @type {(control: Control, tag?: "input" | "textarea") => Field} */
export function textField(control, tag = "input") {
  const box = textBox(tag, control);
  // If a refusal went only as the box was left, the tap that left it would miss its button.
  box.input.addEventListener("input", () => write(control.problem, ""));
  const show = ({ value, entered, placeholder, keyboard }) => {
    box.input.placeholder = placeholder ?? "";
    box.input.inputMode = keyboard ?? "text";
    box.put(entered ?? value);
  };
  return { node: box.node, named: box.input, show, isBusy: box.isBusy };
}

/** @type {(control: Control) => Field} */
export function textAreaField(control) {
  const field = textField(control, "textarea");
  let pause;
  // Enter starts a new line here, so a paste or a pause enters the text.
  field.named.addEventListener("input", (/** @type {InputEvent} */ { inputType }) => {
    clearTimeout(pause);
    const wait = inputType === "insertFromPaste" ? 0 : PAUSE_MS;
    pause = setTimeout(() => field.isBusy() && enterTyping(), wait);
  });
  return field;
}

/** @type {(control: Control, onPress?: () => unknown) => Field} */
export function buttonField(control, onPress = () => control.send()) {
  const node = button("", onPress);
  const always = ({ title, look, about }) => {
    write(node, title);
    if (about) node.setAttribute("aria-label", about);
    node.className = `action ${look ?? ""}`;
    if (look === "spent") node.setAttribute("aria-disabled", "true");
    else node.removeAttribute("aria-disabled");
  };
  return { node, always };
}
