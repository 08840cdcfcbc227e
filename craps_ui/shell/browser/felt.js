// One table on the felt: two dice, the point, a word on the throw, and the tally.
import { faceIcon, make, pips, whenChanged, write } from "./dom.js";

const count = (number) => number.toLocaleString("en");
const TUMBLE = [
  { transform: "translate(-35%, -20%) rotate(-160deg) scale(0.7)" },
  { transform: "translate(4%, 0) rotate(8deg) scale(1.05)", offset: 0.75 },
  { transform: "none" },
];

export function feltTable() {
  const dice = [faceIcon(0), faceIcon(0)];
  const [point, words, tally] = [make("span", { class: "point" }), make("b"), make("span")];
  const name = make("span", { class: "name" });
  const said = make("div", { class: "said" }, words);
  const thrown = make("div", { class: "thrown", "aria-hidden": true }, ...dice, point);
  tally.className = "tally";
  const node = make("div", { class: "felt-table" }, name, thrown, said, tally);
  const showFaces = whenChanged((faces) => {
    for (const [at, die] of dice.entries()) die.replaceChildren(...pips(faces[at]));
    thrown.dataset.faces = faces;
  });

  // A moment is as shared/playback.py writes it.
  function show(title, [games, counts, caption, toss], labels, tumbleMs = 0) {
    write(name, title);
    write(words, caption);
    write(tally, labels.map((label, at) => `${label} ${count(counts[at])}`).join(" · "));
    write(point, `${toss?.point ?? ""}`);
    point.title = toss?.point ? "The point" : "";
    node.dataset.games = games;
    node.dataset.outcome = toss?.outcome ?? "";
    if (!toss) return;
    showFaces(toss.faces);
    if (tumbleMs) for (const die of dice) die.animate(TUMBLE, tumbleMs);
  }
  const inWords = () =>
    [name, words, tally]
      .map((part) => part.textContent)
      .filter(Boolean)
      .join(". ");
  return { node, show, showFaces, inWords };
}
