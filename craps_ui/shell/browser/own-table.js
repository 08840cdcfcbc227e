// The visitor's own table. Each column and row is headed by its role, under an invisible <select>.
import { find, make, targetOf, whenChanged, write } from "./dom.js";

const UNUSED = ["ignore", "auto"];

export function ownTableField(control) {
  const table = make("table");
  const caption = make("p", { class: "note" });
  const frame = make("div", { class: "frame" }, table);
  const title = (role) => control.data.titles[role] ?? role;
  // Neighbouring roles get colours that are far apart.
  const hue = (role) =>
    `--hue: ${215 + 137 * (Object.keys(control.data.titles).indexOf(role) - 3)}`;

  function picker(sort, number, role, isChosen) {
    const offered = control.data.offered[sort];
    const shown = make("span", {}, role === "auto" ? "Choose" : title(role));
    const onchange = () => {
      write(shown, title(select.value));
      control.send(`${sort} ${number} ${select.value}`);
    };
    // The first option is blank, so that confirming the reader's own guess is a change too.
    const select = make(
      "select",
      { onchange, "data-place": `${sort} ${number}` },
      make("option", { value: "", disabled: "" }, `This ${sort} is…`),
      ...offered.map((value) => make("option", { value }, title(value))),
    );
    select.setAttribute("aria-label", `Role of ${sort} ${number}: ${shown.textContent}`);
    select.value = isChosen ? role : "";
    const chip = make("div", { class: "role", style: hue(role) }, shown, select);
    chip.classList.toggle("used", ![...UNUSED, "header"].includes(role));
    chip.classList.toggle("chosen", isChosen);
    return make("th", { scope: sort === "row" ? "row" : "col" }, make("small", {}, number), chip);
  }

  function cell(column, text = "", use = "") {
    const state = use === "header" ? use : use ? "used" : "unused";
    const look = column === "ignore" ? `${state} aside` : state;
    const meaning = text ? `${text}: ${use ? title(use) : "not used"}` : "";
    return make("td", { class: look, style: hue(use), title: meaning, "data-use": use }, text);
  }

  // A tap on a cell stands for one on the head of its column.
  table.addEventListener("click", (event) => {
    const tapped = targetOf(event);
    if (!(tapped instanceof HTMLTableCellElement && tapped.matches("td"))) return;
    const select = table.rows[0].cells[tapped.cellIndex].querySelector("select");
    select?.focus();
    select?.showPicker?.();
  });

  // A form's export opens with columns that are of no use, and a phone shows only two.
  const bringIntoView = whenChanged(() =>
    requestAnimationFrame(() => {
      const used = find("thead .used", table)?.parentNode;
      const end = used ? used.offsetLeft + used.offsetWidth - frame.clientWidth : 0;
      const start = used ? used.offsetLeft - table.rows[0].cells[0].offsetWidth : 0;
      frame.scrollLeft = Math.min(start, end);
    }),
  );

  const draw = whenChanged(({ columns, rows, moreRows }) => {
    const focused = find(":focus", table)?.dataset.place;
    const heads = columns.map(([role, isChosen], at) => picker("column", at + 1, role, isChosen));
    const lines = rows.map(([line, role, isChosen, cells, uses]) =>
      make(
        "tr",
        {},
        picker("row", line, role, isChosen),
        ...columns.map(([column], at) => cell(column, cells[at], uses[at])),
      ),
    );
    table.replaceChildren(
      make("thead", {}, make("tr", {}, make("td"), ...heads)),
      make("tbody", {}, ...lines),
    );
    const more = moreRows ? ` The first ${rows.length} rows are shown.` : "";
    write(caption, `Grey cells were not used. Tap a column or a row to change its role.${more}`);
    bringIntoView(rows.map(([, , , cells]) => cells));
    if (focused) find(`[data-place="${focused}"]`, table)?.focus({ preventScroll: true });
  });

  return {
    node: make("div", { class: "own-table" }, frame, caption),
    // `seen` is among them, as an edit that changes nothing must also reset its head.
    show: ({ columns, rows, moreRows, seen }) => draw({ columns, rows, moreRows, seen }),
  };
}
