// Reads charts as a visitor would: the axes from their printed labels, and each mark against them.
// The specification says only which number a mark claims to show.

const TOLERANCE = 1.6; // Pixels.
const LABEL_REACH = 14;
const POINTER_REACH = 3;
const BAR_EDGE = 0.75; // How far a bar's edge may lie from its whole number.
const NOTE_COLOURS = ["currentColor", "#8a919c"];
const ANNOUNCEMENT = /off the chart/i;
const POWERS = { million: 1e6, billion: 1e9, trillion: 1e12 };
const PLAIN =
  /^(?<odds>1 in )?(?<sign>[−+-])?\$?(?<digits>(?:\d{1,4}|\d{1,3}(?:,\d{3})+)(?:\.\d{1,9})?)(?<percent>%)?(?: (?<power>\w+illion))?\+?$/;
const NOT_WORDS = /\b(NaN|undefined|null|Infinity)\b|\de[−+-]\d/;

// The number that a label says, or NaN if it is not written plainly.
function number(text) {
  const { odds, sign, digits, percent, power } = PLAIN.exec(text)?.groups ?? {};
  const size = (digits?.replaceAll(",", "") * (POWERS[power] ?? 1)) / (percent ? 100 : 1);
  return (sign && sign !== "+" ? -1 : 1) * (odds ? 1 / size : size);
}

const words = (item) => [item.text ?? ""].flat().join(" ");
const isSeen = (item) => item.opacity !== 0 && (item.mark.marktype !== "text" || words(item));
const colourOf = (item) => (["line", "rule"].includes(item.mark.marktype) ? item.stroke : item.fill);
const short = (value) => Number(Number(value).toPrecision(4));

function* marksIn(mark) {
  if (mark.marktype !== "group") yield mark;
  else for (const group of mark.items) for (const inner of group.items) yield* marksIn(inner);
}

// Where an item's group lies in the plot.
function origin({ mark: { group } }) {
  if (!group) return { x: 0, y: 0 };
  const outer = origin(group);
  return { x: outer.x + (group.x ?? 0), y: outer.y + (group.y ?? 0) };
}

function boxOf(item) {
  const [{ x, y }, { x1, x2, y1, y2 }] = [origin(item), item.bounds];
  return { x1: x + x1, x2: x + x2, y1: y + y1, y2: y + y2 };
}

// The places along one direction at which an item begins and ends.
function placesOf(item, way) {
  const size = item[way === "x" ? "width" : "height"];
  const own = [item[way], item[`${way}2`], size && item[way] + size, item[`${way}c`]];
  return own.filter((at, n) => Number.isFinite(at) && (n !== 2 || size)).map((at) => at + origin(item)[way]);
}

// Each layer by the name that Vega-Lite gives its marks, with all that it inherits.
function* layersOf(spec, name = "", encoding = {}, outer = []) {
  const own = spec.name ?? name;
  const [all, names] = [{ ...encoding, ...spec.encoding }, [own, ...outer]];
  if (spec.mark) yield { name: own, names, mark: spec.mark, encoding: all };
  for (const [n, inner] of (spec.layer ?? []).entries())
    yield* layersOf(inner, `${own && `${own}_`}layer_${n}`, all, names);
}

function specOf(element) {
  let fiber = element[Object.keys(element).find((key) => key.startsWith("__reactFiber"))];
  while (!fiber.memoizedProps?.element?.spec) fiber = fiber.return;
  return JSON.parse(fiber.memoizedProps.element.spec);
}

function readAxis(group, view, fault) {
  const parts = (role) =>
    group.items.filter((mark) => mark.role === role).flatMap((mark) => mark.items.filter(isSeen));
  const name = group.datum.scale;
  const [way, scale] = [name.at(-1), view.scale(name)];
  const title = parts("axis-title").map(words).join("") || name;
  const labels = parts("axis-label").map((item) => ({
    text: words(item),
    value: item.datum.value,
    at: item[way] + origin(item)[way] - 0.5,
  }));
  const axis = { name, title, labels, scale };
  if (scale.bandwidth) return axis;
  const [low, high] = scale.domain().toSorted((a, b) => a - b);
  for (const { text, value } of labels) {
    const says = number(text);
    const slack = 1e-9 * (scale.type === "log" ? value : high - low);
    const isShare = text.endsWith("%") && !/error|edge|loss|gap/i.test(title);
    if (Number.isNaN(says)) fault(`"${title}" has the label "${text}", which is not plain`);
    else if (value < low - slack || value > high + slack || (isShare && (says < 0 || says > 1)))
      fault(`"${title}" has the label "${text}", which is out of range`);
  }
  // A label such as 100+ names a last bar, and no place on the axis.
  const ticks = labels.filter(({ text }) => !text.endsWith("+") && !Number.isNaN(number(text)));
  const [bend, unbend] = scale.type === "log" ? [Math.log, Math.exp] : [Number, Number];
  const known = ticks.map(({ text, at }) => [bend(number(text)), at]);
  if (known.length < 2 && way === "y" && high > low)
    fault(`"${title}" has too few labels to be read`);
  // Labels are put on whole pixels, so the ruler is the scale, once every label agrees with it.
  const ruler = scale.copy().clamp(false);
  for (const [value, at] of known)
    if (!(Math.abs(ruler(unbend(value)) - at) <= TOLERANCE))
      fault(`"${title}" says ${short(unbend(value))} where ${short(ruler.invert(at))} lies`);
  return { ...axis, ruler };
}

// The numbers that the server sent with a point, and with the whole chart in its first point.
function sentWith(datum, points) {
  const fields = Object.keys(points[0]);
  const own = fields.map((field) => datum[field]);
  return [...own, ...Object.values(points[0])].filter(Number.isFinite);
}

function readMark(item, layer, axis, way, chart) {
  const { fault, points } = chart;
  const places = placesOf(item, way);
  const what = `a ${layer.mark.type} mark`;
  if (!axis.ruler) {
    const value = item.datum[layer.encoding[way]?.field];
    const label = axis.labels.find((each) => each.value === value);
    if (label && !places.some((at) => Math.abs(at - label.at) <= axis.scale.step() / 2 + TOLERANCE))
      fault(`${what} for "${value}" is not at that label of "${axis.title}"`);
    return;
  }
  const [start, end] = axis.ruler.range().toSorted((a, b) => a - b);
  for (const channel of [way, `${way}2`]) {
    const { field, aggregate, datum } = layer.encoding[channel] ?? {};
    const value = field ? item.datum[aggregate ? `${aggregate}_${field}` : field] : datum;
    if (!Number.isFinite(value)) continue;
    chart.marksRead++;
    // A stacked bar is read by its length.
    const foot = field ? (item.datum[`${field}_start`] ?? 0) : 0;
    const due = axis.ruler(foot + value);
    if (!(due >= start - TOLERANCE && due <= end + TOLERANCE) && !chart.announces)
      fault(`${what} at ${short(value)} lies outside "${axis.title}", and nothing says so`);
    const isNudged = `${channel}Offset` in layer.mark;
    if (!isNudged && !places.some((at) => Math.abs(at - due) <= TOLERANCE))
      fault(`${what} for ${short(value)} reads ${short(axis.ruler.invert(places[0]))}`);
    if (!field || aggregate || field in points[0]) continue;
    const isCounting = way === "x" && Math.abs(axis.ruler(1) - axis.ruler(0)) < (end - start) / 3;
    const isSent = (sent) =>
      Math.abs(axis.ruler(sent) - axis.ruler(value)) <= TOLERANCE ||
      (isCounting && Number.isInteger(sent) && Math.abs(sent - value) <= BAR_EDGE);
    if (![0, ...sentWith(item.datum, points)].some(isSent))
      fault(`${what} reads ${short(value)} on "${axis.title}", which is none of its numbers`);
  }
}

// Points all along a mark, at most two pixels apart.
function* outline(mark) {
  const placed = (item, x, y) => ({ x: origin(item).x + x, y: origin(item).y + y });
  function* along(a, b) {
    const steps = Math.min(Math.ceil(Math.hypot(b.x - a.x, b.y - a.y) / 2), 2000) || 1;
    for (let n = 0; n <= steps; n++)
      yield { x: a.x + ((b.x - a.x) * n) / steps, y: a.y + ((b.y - a.y) * n) / steps };
  }
  for (const [n, item] of mark.items.entries()) {
    const here = placed(item, item.x, item.y);
    const { x1, x2, y1, y2 } = boxOf(item);
    const next = mark.items[n + 1] ?? item;
    const corners = [[x1, y1], [x2, y1], [x2, y2], [x1, y2]].map(([x, y]) => ({ x, y }));
    const edges = ["line", "area"].includes(mark.marktype)
      ? [[here, placed(next, next.x, next.y)]]
      : mark.marktype === "rule"
        ? [[here, placed(item, item.x2 ?? item.x, item.y2 ?? item.y)]]
        : corners.map((corner, at) => [corner, corners[(at + 1) % 4]]);
    for (const edge of edges) for (const point of along(...edge)) yield { ...point, item };
  }
}

const distance = ({ x, y }, { x1, x2, y1, y2 }) =>
  Math.hypot(Math.max(x1 - x, 0, x - x2), Math.max(y1 - y, 0, y - y2));

function nearest(points, box) {
  const gaps = points.filter(({ x, y }) => Number.isFinite(x + y)).map((point) => ({ ...point, gap: distance(point, box) }));
  return gaps.reduce((a, b) => (b.gap < a.gap ? b : a), { gap: Number.POSITIVE_INFINITY });
}

function readLabel(label, marks, even, fault) {
  const [box, colour] = [boxOf(label), label.fill];
  const isOwn = (item) => isSeen(item) && [colourOf(item), item.stroke].includes(colour);
  const own = marks.filter((mark) => mark.marktype !== "text" && mark.items.some(isOwn));
  const pointers = own.filter((mark) => /pointers/.test(mark.name));
  const lines = own.filter((mark) => !pointers.includes(mark));
  // A band has the colour of its line, and a label beside the band is not yet at the line.
  const sharp = lines.filter((mark) => mark.marktype !== "area");
  const drawn = (sharp.length ? sharp : lines).flatMap((mark) => [...outline(mark)]).filter(({ item }) => isOwn(item));
  const middle = (box.y1 + box.y2) / 2;
  const ends = pointers.flatMap((mark) => mark.items.filter(isOwn)).map((item) => ({ x: item.x2, y: item.y2, item }));
  const pointer = nearest(ends, { ...box, y1: middle, y2: middle });
  const { x, y } = pointer.item ?? {};
  const isPointing = pointer.gap <= LABEL_REACH;
  const target = nearest(drawn, isPointing ? { x1: x, x2: x, y1: y, y2: y } : box);
  if (!isPointing && NOTE_COLOURS.includes(colour) && (!drawn.length || colour !== "currentColor")) return;
  if (!(target.gap <= (isPointing ? POINTER_REACH : LABEL_REACH)))
    fault(`"${words(label)}" is ${short(target.gap)} px from any mark of its colour`);
  const level = isPointing ? y : target.y;
  if (box.x1 >= even?.end && (level - even.at) * (middle - even.at) < 0)
    fault(`"${words(label)}" stands on the wrong side of the 50% line`);
}

function readTexts(texts, frame, fault) {
  const boxes = texts.map(boxOf);
  for (const [n, a] of boxes.entries()) {
    const text = words(texts[n]);
    if (NOT_WORDS.test(text)) fault(`"${text}" is not plain`);
    if (Math.max(frame.x1 - a.x1, a.x2 - frame.x2, frame.y1 - a.y1, a.y2 - frame.y2) > 2)
      fault(`"${text}" is cut off`);
    for (const [m, b] of boxes.slice(0, n).entries()) {
      const across = Math.min(a.x2, b.x2) - Math.max(a.x1, b.x1);
      const down = Math.min(a.y2, b.y2) - Math.max(a.y1, b.y1);
      const isSlanted = texts[n].angle % 90 || texts[m].angle % 90;
      if (across > 1 && down > 3 && !isSlanted) fault(`"${text}" covers "${words(texts[m])}"`);
    }
  }
}

function readChart(element) {
  const svg = element.querySelector("svg.marks");
  const root = svg.querySelector(".role-frame > g").__data__.mark;
  const view = root.items[0].context.dataflow;
  const spec = specOf(element);
  const faults = new Set();
  const fault = (text) => faults.add(text);
  const axes = root.items[0].items
    .filter((mark) => mark.role === "axis")
    .flatMap((mark) => mark.items)
    .filter((group) => group.items.some((mark) => mark.role === "axis-label"))
    .map((group) => readAxis(group, view, fault));
  const all = [...marksIn(root)];
  const marks = all.filter((mark) => mark.role === "mark");
  const texts = all
    .filter((mark) => mark.marktype === "text" && !mark.role.startsWith("title"))
    .flatMap((mark) => mark.items.filter(isSeen));
  const announces = texts.some((item) => ANNOUNCEMENT.test(words(item)));
  const chart = { fault, announces, points: view.data("source"), marksRead: 0 };
  const layers = [...layersOf(spec)];
  const labels = [];
  let even;
  for (const mark of marks) {
    const layer = layers.find(({ name }) => mark.name.startsWith(name && `${name}_`));
    const items = mark.items.filter((item) => isSeen(item) && item.defined !== false);
    const { x, y, color, tooltip } = layer.encoding;
    if (!tooltip && items.some((item) => item.tooltip)) fault("a tooltip lists raw fields");
    if (mark.marktype === "text") {
      const isPlaced = [x, y].some((channel) => channel?.type === "quantitative");
      const isInRow = y?.field && y.type !== "quantitative";
      if (isPlaced || (color?.field && !isInRow) || /labels/.test(layer.name)) labels.push(...items);
      continue;
    }
    if (mark.marktype === "rule" && y?.datum === 0.5 && items.length)
      even = { at: items[0].y, end: items[0].x2 };
    for (const way of ["x", "y"]) {
      const named = (name) => axes.find((axis) => axis.name === `${name && `${name}_`}${way}`);
      const axis = layer.names.map(named).find(Boolean);
      if (axis) for (const item of items) readMark(item, layer, axis, way, chart);
    }
  }
  for (const label of labels) readLabel(label, marks, even, fault);
  const [left, top] = view.origin().map((at, n) => at + view.padding()[["left", "top"][n]]);
  const { width, height } = svg.viewBox.baseVal;
  readTexts(texts, { x1: -left, x2: width - left, y1: -top, y2: height - top }, fault);
  return { title: spec.title.text, faults: [...faults], marksRead: chart.marksRead };
}

// biome-ignore lint/correctness/noUnusedVariables: chart_reading.py calls it.
function readCharts() {
  return [...document.querySelectorAll(".stVegaLiteChart")].map(readChart);
}
