// <craps-control>: the label, help and refusal around every kind of control, and the rule for
// when the server's value may replace what the control shows.
import { diceField } from "./dice.js";
import { button, make, write } from "./dom.js";
import { connectEdits, isCurrent, sendEdit } from "./edits.js";
import {
  buttonField,
  choiceField,
  dropdownField,
  severalField,
  sliderField,
  textAreaField,
  textField,
  toggleField,
} from "./fields.js";
import { keepFocus, refocusWithin } from "./focus.js";
import { copyField, frameField, linkField } from "./frame.js";

const KINDS = {
  button: buttonField,
  choice: choiceField,
  copy: copyField,
  dice: diceField,
  dropdown: dropdownField,
  frame: frameField,
  link: linkField,
  print: (control) => buttonField(control, () => print()),
  several: severalField,
  slider: sliderField,
  text: textField,
  textarea: textAreaField,
  toggle: toggleField,
};
const controls = new Map();

// A control's setting, which a printed report shows in its place. Pasted text is left out.
function inWords({ kind, value, options, on }) {
  if (kind === "textarea") return "";
  if (kind === "toggle") return value === on ? "yes" : "no";
  return options?.find(([known]) => known === value)?.[1] ?? value;
}

class Control extends HTMLElement {
  static connect = connectEdits;

  // A control outlives its place on the page, and so keeps its focus and any half-typed text.
  static showAll({ key, controls: all }, parent) {
    if (!parent.isConnected) return;
    const row = parent.querySelector(".controls") ?? parent.appendChild(make("div"));
    row.className = "controls";
    const wanted = all.map((data) => {
      const id = `${data.kind}-${data.key}`;
      if (!controls.has(id)) controls.set(id, new Control().build(data.kind, id));
      const control = controls.get(id);
      // The class that Streamlit gives to the element of a control that stands alone.
      control.place.className = data.key === key ? "" : `st-key-${data.key}`;
      control.place.style.flex = data.flex ?? "";
      control.data = data;
      control.refresh();
      return control.place;
    });
    for (const place of [...row.children]) if (!wanted.includes(place)) place.remove();
    wanted.forEach((place, at) => {
      if (row.children[at] !== place) row.insertBefore(place, row.children[at] ?? null);
    });
    refocusWithin(row);
  }

  build(kind, id) {
    this.place = make("div", {}, this);
    this.className = `is-${kind}`;
    this.problem = make("p", { class: "problem", role: "alert" });
    this.field = KINDS[kind](this);
    this.label = make("label", { id: `${id}-label`, for: id });
    this.help = make("p", { class: "note", hidden: "" });
    this.why = button(
      "?",
      () => {
        this.help.hidden = !this.help.hidden;
        this.why.setAttribute("aria-expanded", !this.help.hidden);
      },
      { class: "why", "aria-expanded": false },
    );
    const { node, named, beside } = this.field;
    if (named) {
      named.id = id;
      named.setAttribute("aria-labelledby", this.label.id);
      this.append(make("div", { class: "head" }, this.label, this.why, beside ?? ""));
    }
    this.append(node, this.problem.parentNode ? "" : this.problem, this.help);
    return this;
  }

  send(text) {
    this.sent = text;
    write(this.problem, "");
    sendEdit(this.data.key, text);
  }

  refresh() {
    const { data, field } = this;
    write(this.label, data.label);
    write(this.help, data.help);
    this.why.hidden = !data.help;
    this.why.setAttribute("aria-label", `Explain: ${data.label}`);
    field.always?.(data);
    // A reply that is older than the last edit, or arrives under a finger, must not undo it.
    if (!isCurrent(data) || field.isBusy?.()) return;
    this.sent = null;
    field.show?.(data);
    write(this.problem, data.problem && `${data.problem} Nothing was changed.`);
    const printed = field.named && !data.problem && inWords(data);
    if (printed) this.dataset.printed = `${data.label}: ${printed}`;
    else delete this.dataset.printed;
    field.named?.setAttribute("aria-invalid", Boolean(data.problem));
  }
}

export default ({ data }) => {
  if (customElements.get("craps-control")) return;
  document.head.append(make("style", {}, data.style));
  keepFocus();
  // Streamlit both labels its uploader and marks it as decoration.
  addEventListener("animationstart", ({ animationName, target }) => {
    if (animationName === "uploader-drawn") target.role = "group";
  });
  customElements.define("craps-control", Control);
};
