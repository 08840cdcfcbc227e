// Picks a point on the curves of charts/explore.py, by pointer or by keyboard.
import { make, write } from "./dom.js";

const REACH_PX = 28;
// A turn is hard to hit, and is the point most often meant.
const TURN_PULL_PX = 6;
const HINT = "Tap any point on a curve to use those dice.";
const KEYS = "← → along, ↑ ↓ another curve, Enter uses it.";
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [1, 0], ArrowDown: [-1, 0] };

// Each curve's points, with their places on the screen. Vega keeps a line's items on its path.
function curves() {
  /** @type {any[]} */
  const paths = [...document.querySelectorAll(".st-key-picture .curves_marks path")];
  const drawn = paths.map((path) => {
    const matrix = path.getScreenCTM();
    return path.__data__.mark.items.map(({ x, y, datum }) => ({
      datum,
      place: new DOMPoint(x, y).matrixTransform(matrix),
    }));
  });
  return drawn.sort(([a], [b]) => a.datum.lever.localeCompare(b.datum.lever));
}

const least = (items, cost) => items.reduce((a, b) => (cost(b) < cost(a) ? b : a));

function under({ target, clientX, clientY }) {
  const points = target.closest?.(".st-key-picture svg.marks") ? curves().flat() : [];
  const distance = ({ place, datum }) =>
    Math.hypot(place.x - clientX, place.y - clientY) - TURN_PULL_PX * datum.is_turn;
  const nearest = points.length ? least(points, distance) : null;
  return nearest && distance(nearest) <= REACH_PX ? nearest : null;
}

export function curvePointField(control) {
  const label = make("span");
  const cursor = make("div", { class: "curve-cursor", hidden: "", "aria-hidden": true }, label);
  const node = make("div", { tabindex: 0, role: "slider", "aria-label": "A point on a curve" });
  let chosen = { curve: 0, at: 1 };

  function inWords({ name, at, value }) {
    const style = control.data.isChance ? "percent" : "decimal";
    const figure = value.toLocaleString("en", { style, maximumSignificantDigits: 4 });
    return `${name} at ${at.toLocaleString("en", { maximumSignificantDigits: 12 })}: ${figure}`;
  }

  function pointAt(point) {
    cursor.hidden = !point;
    document.body.classList.toggle("on-a-curve", Boolean(point));
    if (!point) return;
    write(label, inWords(point.datum));
    cursor.style.translate = `${point.place.x}px ${point.place.y}px`;
    label.style.translate = `${(-100 * point.place.x) / innerWidth}%`;
  }

  function use({ datum }) {
    pointAt(null);
    control.send(`${datum.lever} ${datum.at}`);
  }

  function moveBy(across, along) {
    const all = curves();
    if (!all.length) return null;
    const curve = (chosen.curve + across + all.length) % all.length;
    const nearest = least(all[curve], ({ datum }) => Math.abs(datum.at - chosen.at));
    const point = all[curve][all[curve].indexOf(nearest) + along] ?? nearest;
    chosen = { curve, at: point.datum.at };
    node.setAttribute("aria-valuemax", all[curve].at(-1).datum.at);
    node.setAttribute("aria-valuenow", `${chosen.at}`);
    node.setAttribute("aria-valuetext", inWords(point.datum));
    pointAt(point);
    return point;
  }

  node.addEventListener("keydown", (event) => {
    const uses = event.key === "Enter" || event.key === " ";
    if (event.altKey || event.metaKey || !(uses || MOVES[event.key])) return;
    event.preventDefault();
    const point = moveBy(...(MOVES[event.key] ?? [0, 0]));
    if (uses && point) use(point);
  });
  node.addEventListener("focus", () => {
    write(node, KEYS);
    moveBy(0, 0);
  });
  node.addEventListener("blur", () => {
    write(node, HINT);
    pointAt(null);
  });
  const whileShown = (type, handle) =>
    addEventListener(type, (event) => node.isConnected && handle(event), { capture: true });
  whileShown("pointermove", (event) => event.pointerType === "mouse" && pointAt(under(event)));
  whileShown("scroll", () => (document.activeElement === node ? moveBy(0, 0) : pointAt(null)));
  whileShown("click", (event) => {
    const point = under(event);
    if (point) use(point);
  });
  node.setAttribute("aria-valuenow", `${chosen.at}`);
  write(node, HINT);
  document.body.append(cursor);
  return { node };
}
