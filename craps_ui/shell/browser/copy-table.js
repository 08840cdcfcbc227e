// Copy table: a table as it is shown, in the two forms that documents and sheets take.
import { button, make, write } from "./dom.js";

/** @import { Control } from "./types.js" */

const TITLE = "Copy table";
const NUMBER = /^[+−]?\$?[\d,]+(\.\d+)?%?$/;
const FORMULA_START = /^[\s"]*[=+\-@]/;
const SAID_FOR_MS = 2500;

/**
 * A sheet takes only a hyphen for a minus, and would work out a user's "=1+1".
 * @param {Element} cell
 */
function textOf(cell) {
  const text = (cell.textContent ?? "").replaceAll("\u2060", "");
  if (NUMBER.test(text)) return text.replace("−", "-");
  return cell.closest(".any-text") && FORMULA_START.test(text) ? `'${text}` : text;
}

/** @param {HTMLTableCellElement} cell */
function cellForDocuments(cell) {
  const text = textOf(cell);
  // Excel would make a date of 3/36.
  const asText = NUMBER.test(text.replace("-", "−")) ? "" : "; mso-number-format: '\\@'";
  const style = `border: 1px solid #999; padding: 2px 6px; text-align: left${asText}`;
  const lines = text.split("\n").flatMap((line) => [make("br"), line]);
  return make(cell.localName === "th" ? "th" : "td", { style }, ...lines.slice(1));
}

/** @param {HTMLTableElement} table */
function forms(table) {
  const rows = [...table.rows].map((row) => [...row.cells]);
  const lines = rows.map((cells) => cells.map((cell) => textOf(cell).replace(/\s+/g, " ")));
  const body = rows.map((cells) => make("tr", {}, ...cells.map(cellForDocuments)));
  const plain = make("table", { style: "border-collapse: collapse" }, ...body);
  return {
    "text/plain": lines.map((line) => line.join("\t")).join("\n"),
    "text/html": `<meta charset="utf-8">${plain.outerHTML}`,
  };
}

/**
 * The copy command works on plain HTTP too, where `navigator.clipboard` does not exist. If a
 * browser refuses it, the table stays selected.
 * @param {HTMLTableElement} table
 */
function copy(table) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    for (const [type, text] of Object.entries(forms(table)))
      event.clipboardData?.setData(type, text);
    event.preventDefault();
  };
  getSelection()?.selectAllChildren(table);
  document.addEventListener("copy", fill, true);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill, true);
  if (isCopied) getSelection()?.removeAllRanges();
  return isCopied;
}

/** @param {Control & HTMLElement} control Its table is the last one before it. */
export function copyTableField(control) {
  const onPress = () => {
    const inOrder = [...document.querySelectorAll(".table table, .is-copyTable")];
    const table = /** @type {HTMLTableElement} */ (inOrder[inOrder.indexOf(control) - 1]);
    write(node, copy(table) ? "Copied" : "Selected: copy it");
    setTimeout(() => write(node, TITLE), SAID_FOR_MS);
  };
  const node = button(TITLE, onPress, { class: "action small", "aria-live": "polite" });
  return { node };
}
