// A saved chart stands alone, so it carries the page's settings and a key beneath it.
import { find, make } from "./dom.js";
import { onSaveChart } from "./streamlit.js";

const SHARPNESS = 2;
const MARGIN = 12;
const LINE = 17;
const FONT = "12px sans-serif";

/** @type {(text: string, fits: (line: string) => boolean) => string[]} */
function wrapped(text, fits) {
  const lines = [];
  for (const word of text.split(" ").filter(Boolean)) {
    if (lines.length && fits(`${lines.at(-1)} ${word}`)) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** @param {SVGSVGElement} svg */
async function save(svg) {
  // Vega keeps its view on the marks. charts/base.py sends the key as a parameter.
  const view = find(".role-frame > g", svg).__data__.mark.items[0].context.dataflow;
  const { width, height } = svg.viewBox.baseVal;
  const ink = getComputedStyle(svg).color;
  const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
  copy.style.color = ink;
  const drawing = new Image();
  const source = new XMLSerializer().serializeToString(copy);
  drawing.src = `data:image/svg+xml,${encodeURIComponent(source)}`;
  await drawing.decode();

  const canvas = make("canvas");
  const pen = canvas.getContext("2d");
  pen.font = FONT;
  const words = [find(".settings-line")?.textContent ?? "", view.signal("key")];
  const lines = words.flatMap((text) =>
    wrapped(text, (line) => pen.measureText(line).width < width),
  );
  canvas.width = SHARPNESS * (width + 2 * MARGIN);
  canvas.height = SHARPNESS * (height + 2 * MARGIN + LINE * lines.length);
  pen.fillStyle = view.background();
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SHARPNESS, SHARPNESS);
  pen.drawImage(drawing, MARGIN, MARGIN, width, height);
  Object.assign(pen, { font: FONT, fillStyle: ink });
  for (const [at, line] of lines.entries())
    pen.fillText(line, MARGIN, MARGIN + height + LINE * (at + 1));
  make("a", { href: canvas.toDataURL(), download: "craps-chart.png" }).click();
}

export const saveChartsWithWords = () => onSaveChart(save);
