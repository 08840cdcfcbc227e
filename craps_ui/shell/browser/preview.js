// What the dice under the finger would do, in floating point. A browser test holds it to `solve`.
import { make, write } from "./dom.js";

const TOTALS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const shares = (weights) => weights.map((weight) => weight / sum(weights));

// The chance of each total, indexed by the total. Null for dice that the server will refuse.
function totalChances(first, second, throwsPerSeven) {
  let chances = Array(13).fill(0);
  for (const [a, one] of shares(first).entries()) {
    for (const [b, two] of shares(second).entries()) chances[a + b + 2] += one * two;
  }
  if (throwsPerSeven !== null) {
    const others = sum(chances.filter((_, total) => total !== 7));
    if (!chances[7] || !(throwsPerSeven >= 1)) return null;
    const rest = (1 - 1 / throwsPerSeven) / others;
    chances = chances.map((chance, total) => (total === 7 ? 1 / throwsPerSeven : chance * rest));
  }
  return chances.every(Number.isFinite) ? chances : null;
}

function winChance(chances, { firstWins, firstLoses, pointLoses }) {
  const winFrom = (first) => {
    if (firstWins.includes(first)) return 1;
    if (firstLoses.includes(first) || !chances[first]) return 0;
    const losing = pointLoses.filter((total) => total !== first);
    return chances[first] / (chances[first] + sum(losing.map((total) => chances[total])));
  };
  return sum(TOTALS.map((first) => chances[first] * winFrom(first)));
}

// A percentage that is never rounded to "never" or "always".
export function percent(share, decimals) {
  if (!Number.isFinite(share)) return "–";
  if (share === 0 || share === 1) return `${100 * share}%`;
  const least = 10 ** -decimals;
  if (100 * share < least) return `<${least.toFixed(decimals)}%`;
  if (100 * share > 100 - least) return `>${(100 - least).toFixed(decimals)}%`;
  return `${(100 * share).toFixed(decimals)}%`;
}

export function preview() {
  const bars = TOTALS.map(() => make("i"));
  const columns = TOTALS.map((total, at) =>
    make("div", {}, make("span", {}, bars[at]), `${total}`),
  );
  const chart = make("div", { class: "totals", role: "img" }, ...columns);
  const win = make("strong");
  const node = make(
    "div",
    { class: "preview" },
    make("div", {}, chart, make("small", {}, "Exact chance of each total")),
    make("p", {}, win, make("small", {}, "Exact win chance")),
  );

  function show(first, second, throwsPerSeven, rules) {
    const chances = totalChances(first, second, throwsPerSeven);
    const chance = chances ? winChance(chances, rules) : NaN;
    write(win, percent(chance, 2));
    win.dataset.chance = chance;
    TOTALS.forEach((total, at) => {
      bars[at].style.height = `${chances ? (100 * chances[total]) / Math.max(...chances) : 0}%`;
      bars[at].dataset.chance = chances?.[total];
      columns[at].title = `${total}: ${percent(chances?.[total], 1)}`;
    });
    const listed = columns.map(({ title }) => title).join(", ");
    chart.setAttribute("aria-label", `The exact chance of each total. ${listed}`);
  }
  return { node, show };
}
