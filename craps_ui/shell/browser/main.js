// <craps-control>: the label, help and refusal around every kind of control, and the rule for
// when the server's value may replace what the control shows.
import { saveChartsWithWords } from "./chart-picture.js";
import { button, make, write } from "./dom.js";
import { ignoreStrayTaps } from "./double-tap.js";
import { connectEdits, hasRoomFor, isCurrent, request, sendEdit, startEdits } from "./edits.js";
import { lightFlowchart } from "./flowchart.js";
import { keepFocus, refocusWithin } from "./focus.js";
import { KINDS } from "./kinds.js";
import { takeOverPrintKey } from "./print.js";
import { holdSteady } from "./steady.js";
import {
  dismissConnectionDialog,
  mendUploaders,
  onDrawn,
  scrollHeaderWithPage,
} from "./streamlit.js";

/** @import { Call, Drag } from "../../edits/protocol.js" */
/** @import { Data, Field } from "./types.js" */

const STILL_SENDING = "Earlier text is still being sent. Wait a moment, then enter this again.";

/** @type {Map<string, Control>} */
const controls = new Map();
// The controls that each of Streamlit's elements is to hold.
/** @type {Map<HTMLElement, Control[]>} */
const holdings = new Map();

// Puts the controls into their element, or into the slot of an earlier one.
function arrange(parent) {
  const row = parent.querySelector(".controls") ?? parent.appendChild(make("div"));
  row.className = "controls";
  const held = holdings.get(parent);
  for (const holder of [null, ...held.filter(({ field }) => field.slot)]) {
    const slot = holder?.field.slot ?? row;
    const wanted = held.filter(({ data }) => data.inside === holder?.data.key).map((c) => c.place);
    for (const place of [...slot.children]) if (!wanted.includes(place)) place.remove();
    wanted.forEach((place, at) => {
      if (slot.children[at] !== place) slot.insertBefore(place, slot.children[at] ?? null);
    });
  }
  refocusWithin(row);
}

// During a run, an element on its way out can take controls from the one that replaces it.
function arrangeAll() {
  for (const parent of holdings.keys()) {
    if (parent.isConnected) arrange(parent);
    else holdings.delete(parent);
  }
}

// A control's setting, which a printed report shows in its place. Pasted text is left out.
/** @param {Data} data */
function inWords({ kind, value, options, on }) {
  if (kind === "textarea") return "";
  if (kind === "toggle") return value === on ? "yes" : "no";
  return options?.find(([known]) => known === value)?.[1] ?? value;
}

class Control extends HTMLElement {
  static connect = connectEdits;
  /** @type {Data} */
  data;
  /** @type {Field} */
  field;

  // A control outlives its place on the page, and so keeps its focus and any half-typed text.
  static showAll({ key, controls: all }, parent) {
    const held = all.map((data) => {
      const id = `${data.kind}-${data.key}`;
      if (!controls.has(id)) controls.set(id, new Control().build(data.kind, id));
      const control = controls.get(id);
      // The class that Streamlit gives to the element of a control that stands alone.
      control.place.className = data.key === key ? "" : `st-key-${data.key}`;
      control.place.style.flex = data.flex ?? "";
      // An outgoing element may also repeat its old data.
      if (!(data.seen < control.data?.seen)) control.data = data;
      control.refresh();
      return control;
    });
    holdings.set(parent, held);
    arrange(parent);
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
        this.why.setAttribute("aria-expanded", `${!this.help.hidden}`);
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

  /** @type {(text?: string, drag?: Drag) => void} */
  send(text, drag) {
    this.refusal = this.whyNotSent(text);
    write(this.problem, this.refusal);
    if (!this.refusal) this.call([...this.data.call, ...(text === undefined ? [] : [text])], drag);
  }

  /** @type {(call: Call, drag?: Drag) => void} */
  call(call, drag) {
    write(this.problem, "");
    sendEdit(this.data.key, call, { isStep: !this.data.private, drag });
  }

  request() {
    write(this.problem, "");
    return request(this.data.key, this.data.call);
  }

  whyNotSent(text) {
    const { mostBytes } = this.data;
    if (!mostBytes) return "";
    if (new Blob([text]).size <= mostBytes) return hasRoomFor(text) ? "" : STILL_SENDING;
    return `This is more than ${mostBytes >> 20} MB of text, so it was not used. Try a part of it.`;
  }

  refresh() {
    const { data, field } = this;
    write(this.label, data.label);
    write(this.help, data.help);
    this.why.hidden = !data.help;
    this.why.setAttribute("aria-label", `Explain: ${data.label}`);
    field.always?.(data);
    // A reply that is older than the last edit, or arrives under a finger, must not undo it.
    if (!isCurrent(data) || field.isBusy?.() || this.refusal) return;
    field.show?.(data);
    write(this.problem, data.problem && `${data.problem} Nothing was changed.`);
    const setting = field.named && !data.problem && inWords(data);
    const printed = data.printed ?? (setting && `${data.label}: ${setting}`);
    if (printed) this.dataset.printed = printed;
    else delete this.dataset.printed;
    field.named?.setAttribute("aria-invalid", `${Boolean(data.problem)}`);
  }
}

/** @param {string} style */
export function install(style) {
  if (customElements.get("craps-control")) return;
  document.head.append(make("style", {}, style));
  startEdits();
  keepFocus();
  ignoreStrayTaps();
  holdSteady();
  lightFlowchart();
  saveChartsWithWords();
  takeOverPrintKey();
  dismissConnectionDialog();
  mendUploaders();
  scrollHeaderWithPage();
  onDrawn(arrangeAll);
  customElements.define("craps-control", Control);
}
