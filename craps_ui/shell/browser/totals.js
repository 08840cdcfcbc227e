// The chance of each total for the dice under the finger, so that it needs no server. A browser
// test holds it to `Dice.total_chances`.
import { make } from "./dom.js";
import { percent, shares } from "./weights.js";

const TOTALS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const MEANINGS = { won: "wins", lost: "loses", continues: "becomes the point" };
// The bars keep one scale until a total is likelier than this.
const USUAL_TOP = 0.25;

/** @type {(dice: string[][], throwsPerSeven: number | null) => number[]} */
function totalChances([first, second = first], throwsPerSeven) {
  const chances = TOTALS.map(() => 0);
  for (const [a, one] of shares(first).entries()) {
    for (const [b, two] of shares(second).entries()) chances[a + b] += one * two;
  }
  if (!throwsPerSeven) return chances;
  const others = chances.reduce((sum, chance, at) => (TOTALS[at] === 7 ? sum : sum + chance), 0);
  const rest = (1 - 1 / throwsPerSeven) / others;
  return chances.map((chance, at) => (TOTALS[at] === 7 ? 1 / throwsPerSeven : chance * rest));
}

export function totalsChart() {
  const columns = TOTALS.map((total) => make("div", {}, make("span", {}, make("i")), `${total}`));
  const chart = make("div", { class: "totals", role: "img" }, ...columns);

  /** @type {(dice: string[][], data: import("./types.js").Data) => void} */
  function show(dice, { throwsPerSeven, firstThrow }) {
    const chances = totalChances(dice, throwsPerSeven);
    const top = Math.max(USUAL_TOP, ...chances);
    columns.forEach((column, at) => {
      column.className = firstThrow[at];
      column.title = `${TOTALS[at]}: ${percent(chances[at])}, ${MEANINGS[firstThrow[at]]}`;
      column.dataset.chance = `${chances[at]}`;
      const bar = column.querySelector("i");
      bar.style.height = `${(100 * chances[at]) / top || 0}%`;
      bar.dataset.percent = percent(chances[at]);
    });
    chart.setAttribute("aria-label", `First throws. ${columns.map((c) => c.title).join("; ")}`);
  }
  return { node: make("div", {}, make("b", {}, "Chance of each total"), chart), show };
}
