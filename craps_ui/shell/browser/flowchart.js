// Lights up the way that each throw takes through the chart of views/learn/flowchart.py.
import { throws } from "./playback.js";

const PULSE = [{ scale: 0.92 }, { scale: 1 }];
const PULSE_MS = 220;

function light(chart, thrown) {
  for (const part of chart.querySelectorAll("p, li")) part.classList.remove("lit", "passed");
  const { point, total, outcome } = thrown ?? {};
  const shown = `${point ?? (outcome === "continues" ? total : "")}`;
  for (const words of chart.querySelectorAll("[data-point]")) {
    words.hidden = words.dataset.point !== shown;
  }
  if (!thrown) return;
  const way = chart.querySelector(`.${point ? "point" : "first"} .${outcome}`);
  const passed = shown ? ".first > p, .first .continues, .point > p" : ".first > p";
  for (const part of chart.querySelectorAll(passed)) part.classList.add("passed");
  way.classList.add("lit");
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) way.animate(PULSE, PULSE_MS);
}

export function lightFlowchart() {
  throws.addEventListener("throw", (/** @type {CustomEvent} */ { detail }) => {
    const chart = document.querySelector(".flowchart");
    if (chart) light(chart, detail);
  });
}
