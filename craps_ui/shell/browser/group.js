// A box of other controls, with a title above them and words below.
import { make, write } from "./dom.js";

/** @returns {import("./types.js").Field} */
export function groupField() {
  const parts = {
    title: make("p", { class: "title" }),
    note: make("p", { class: "note" }),
    warning: make("p", { class: "problem", role: "alert" }),
  };
  const slot = make("div", { class: "controls" });
  const node = make("div", { role: "group" }, parts.title, slot, parts.note, parts.warning);
  const always = (data) => {
    node.className = data.look;
    node.setAttribute("aria-label", data.title);
    for (const [name, part] of Object.entries(parts)) write(part, data[name]);
  };
  return { node, slot, always };
}
