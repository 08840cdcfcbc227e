// What flows down a page between its charts: words, markup, folds and rows of controls.
import { button, make, whenChanged, write } from "./dom.js";

/** @type {Record<string, "h1" | "h2" | undefined>} */
const TAGS = { question: "h1", heading: "h2" };
const MARKS = /\\([!-/:-@[-`{-~])|`([^`]+)`|\*\*|[^\\`*]+|./gs;

/**
 * The three marks that shell/layout.py allows. Nothing in the text can become markup.
 * @param {HTMLElement} node
 * @param {string} text
 */
function writeMarked(node, text) {
  let into = node;
  for (const [whole, escaped, code] of text.matchAll(MARKS)) {
    if (whole === "**") into = into === node ? node.appendChild(make("strong")) : node;
    else into.append(code ? make("code", {}, code) : (escaped ?? whole));
  }
  node.normalize();
}

export function wordsField() {
  const node = make("div");
  const always = whenChanged(({ text, look, anchor }) => {
    const block = make(TAGS[look] ?? "p", { class: look });
    if (anchor) block.id = anchor;
    writeMarked(block, text);
    node.replaceChildren(block);
  });
  return { node, always };
}

export function markupField() {
  const node = make("div");
  const always = whenChanged(({ html }) => {
    node.innerHTML = html;
  });
  return { node, always };
}

export function rowField() {
  const slot = make("div", { class: "controls" });
  const node = make("div", {}, slot);
  const always = ({ name }) => {
    node.className = `st-key-${name}`;
  };
  return { node, slot, always };
}

export function foldField(control) {
  /** @type {string | undefined} */
  let chosen;
  const mark = (value) => node.setAttribute("aria-expanded", `${value === "1"}`);
  const toggle = () => {
    chosen = node.getAttribute("aria-expanded") === "true" ? "0" : "1";
    mark(chosen);
    control.send(chosen);
  };
  const node = button("", toggle, { class: "fold" });
  const show = ({ value, isNew }) => {
    // A server that has restarted does not know what the visitor had opened.
    if (isNew && chosen && chosen !== value) control.send(chosen);
    else mark(value);
  };
  return { node, show, always: ({ title }) => write(node, title) };
}
