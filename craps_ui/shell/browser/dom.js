// Building elements. Text only ever goes in as text.

/** @typedef {Record<string, any>} Attributes One whose name starts with "on" is a listener. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

/**
 * @param {string} text
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(text, onclick, attributes = {}) {
  return make("button", { type: "button", onclick, ...attributes }, text);
}

/**
 * The first element that matches, of whatever type the caller knows it to be.
 * @type {(selector: string, within?: ParentNode) => any}
 */
export const find = (selector, within = document) => within.querySelector(selector);

/** @type {(event: Event) => HTMLElement} */
export const targetOf = (event) => /** @type {HTMLElement} */ (event.target);

/**
 * Writes only a change, so that a screen reader does not repeat an alert.
 * @param {Node} node
 * @param {string} [text]
 */
export function write(node, text) {
  if (node.textContent !== (text ?? "")) node.textContent = text ?? "";
}

/**
 * A function that calls `build` only for a value unlike the last, which keeps focus and scrolling.
 * @param {(value: any) => unknown} build
 * @returns {(value: any) => void}
 */
export function whenChanged(build) {
  let last;
  return (value) => {
    const now = JSON.stringify(value);
    if (now !== last) build(value);
    last = now;
  };
}

/**
 * Buttons that stay pressed, for [value, title] options.
 * @param {(value: string) => unknown} onPress
 */
export function pills(onPress) {
  const node = make("div", { class: "pills", role: "group" });
  const offer = whenChanged((options) =>
    node.replaceChildren(
      ...options.map(([value, title]) => button(title, () => onPress(value), { value })),
    ),
  );
  /** @param {string[]} values */
  const press = (values) => {
    for (const pill of node.querySelectorAll("button"))
      pill.setAttribute("aria-pressed", `${values.includes(pill.value)}`);
  };
  return { node, offer, press };
}

const PIP_PLACES = ["4", "08", "048", "0268", "02468", "023568"];

/** @param {number} face */
export function pips(face) {
  return Array.from(PIP_PLACES[face - 1] ?? "", Number).map((place) =>
    make("i", { style: `grid-area: ${1 + Math.floor(place / 3)} / ${1 + (place % 3)}` }),
  );
}

/**
 * @param {number} face
 * @param {Attributes} [attributes]
 */
export function faceIcon(face, attributes = {}) {
  return make("span", { class: "face", ...attributes }, ...pips(face));
}
