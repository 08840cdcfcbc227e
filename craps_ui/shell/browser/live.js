// The controls of a live class. Their other halves are in views/live.
import { button, faceIcon, make, whenChanged, write } from "./dom.js";
import { isCurrent } from "./edits.js";
import { feltTable } from "./felt.js";
import { buttonField, textField } from "./fields.js";

/** @import { Control, Field } from "./types.js" */

const [TOKEN, THROWN] = ["craps-token", "craps-thrown"];
const THROWS_AHEAD = 20;
const TUMBLE_MS = 320;
const LABELS = ["Won", "Lost"];

// A browser may deny a page its storage. What is kept then lasts until a reload.
const memory = new Map();
/** @type {(name: string, value?: string) => string | null} */
function kept(name, value) {
  if (value) memory.set(name, value);
  try {
    if (value) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return memory.get(name);
  }
}

/** @type {(control: Control) => Field} */
function tokenField(control) {
  const show = (data) => {
    if (data.value || data.problem) return;
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    const fresh = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
    control.send(kept(TOKEN) ?? kept(TOKEN, fresh));
  };
  return { node: make("span"), show };
}

// The server has decided every throw. This only counts the taps, and asks for more in good time.
/** @type {(control: Control) => Field} */
function ownFeltField(control) {
  let [run, thrown, isFinishing] = ["", 0, false];
  const [table, game, bar] = [feltTable(), make("span", { class: "game" }), make("progress")];
  const spoken = make("p", { class: "spoken", role: "status" });
  const buttons = [button("Throw", throwOnce, { class: "throw" }), button("Play the rest", finish)];
  const row = make("div", { class: "choices" }, ...buttons);
  const about = { class: "felt own", role: "group", "aria-label": "Your games" };
  const node = make("div", about, table.node, game, bar, row, spoken);
  bar.setAttribute("aria-hidden", "true");

  function draw(tumbleMs = 0) {
    const { games, start, throws, result } = control.data;
    const first = [0, [0, 0], "Throw the dice", null];
    const moment = result ?? (thrown ? throws[Math.min(thrown - start, throws.length) - 1] : first);
    node.dataset.state = result ? "finished" : isFinishing ? "fast" : thrown ? "paused" : "ready";
    for (const each of buttons) each.setAttribute("aria-disabled", `${Boolean(result)}`);
    if (!moment) return;
    table.show("", moment, LABELS, tumbleMs);
    const number = moment[0] + Number(!thrown || moment[3]?.outcome === "continues");
    const [now, all] = [result ? games : number, games].map((each) => each.toLocaleString("en"));
    write(game, `Game ${now} of ${all}`);
    write(spoken, thrown || result ? table.inWords() : "");
    bar.value = moment[0] / games;
  }

  function keepUp() {
    const { games, start, throws, result, more, problem } = control.data;
    if (result || problem) return;
    const left = start + throws.length - thrown;
    const hasLast = !throws.length || throws.at(-1)[0] === games;
    const wanted = Math.max(thrown - 1, 0);
    if (hasLast && left <= 0) finish();
    else if (wanted < start || (!hasLast && left < THROWS_AHEAD && wanted > start)) {
      if (isCurrent(control.data)) control.call([...more, wanted]);
    }
  }

  function throwOnce() {
    if (control.data.result || isFinishing) return;
    kept(THROWN, `${run}:${++thrown}`);
    draw(matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : TUMBLE_MS);
    keepUp();
  }

  function finish() {
    if (control.data.result || isFinishing) return;
    isFinishing = true;
    control.send();
    draw();
  }

  function always(data) {
    if (data.run !== run) {
      const [name, count] = (kept(THROWN) ?? "").split(":");
      [run, thrown, isFinishing] = [data.run, name === data.run ? Number(count) : 0, false];
    }
    if (isCurrent(data)) isFinishing = false;
    draw();
  }
  return { node, always, show: keepUp };
}

/** @type {() => Field} */
function invitationField() {
  const [picture, code, joined] = [make("img"), make("b"), make("p", { role: "status" })];
  const address = make("a", { target: "_blank" });
  const resize = (isLarge) =>
    enlarge.setAttribute("aria-expanded", `${node.classList.toggle("large", isLarge)}`);
  const enlarge = button("", () => resize(), {
    title: "Larger or smaller",
    "aria-expanded": false,
  });
  enlarge.addEventListener("keydown", ({ key }) => key === "Escape" && resize(false));
  enlarge.append(picture);
  const node = make(
    "div",
    { class: "invitation" },
    enlarge,
    make("div", {}, code, address, joined),
  );
  const point = whenChanged(([url, src]) => {
    Object.assign(picture, { src, alt: `QR code for ${url}` });
    address.href = url;
    write(address, url.replace(/^https?:\/\/|\?.*/g, ""));
  });
  const always = (data) => {
    point([data.url, data.picture]);
    write(code, data.code);
    write(joined, data.joined);
    node.classList.toggle("closed", !data.isOpen);
  };
  return { node, always };
}

// One die of a revealed pair, with its heavy faces large.
/** @type {() => Field} */
function dieField() {
  const node = make("div", { class: "revealed-die", role: "img" });
  const face = (weight, at) =>
    make("span", { class: weight > 1 ? "heavy" : "" }, faceIcon(at + 1), `×${weight}`);
  const always = whenChanged(({ weights, about }) => {
    node.setAttribute("aria-label", about);
    node.replaceChildren(...weights.map(face));
  });
  return { node, always };
}

/** @type {(control: Control) => Field} */
function secretField(control) {
  const field = textField(control);
  field.named.setAttribute("type", "password");
  return field;
}

// The copy event needs neither HTTPS nor any text on the screen.
/** @type {(control: Control) => Field} */
function copySecretField(control) {
  const field = buttonField(control, () => {
    const blank = make("input", { value: " ", readonly: "", style: "position: fixed; opacity: 0" });
    blank.addEventListener("copy", (event) => {
      event.clipboardData.setData("text/plain", control.data.secret);
      event.preventDefault();
    });
    field.node.after(blank);
    blank.select();
    write(field.node, document.execCommand("copy") ? "Copied" : "Not copied: save it instead");
    blank.remove();
    field.node.focus();
  });
  return field;
}

export const LIVE_KINDS = {
  copySecret: copySecretField,
  die: dieField,
  invitation: invitationField,
  ownFelt: ownFeltField,
  secret: secretField,
  token: tokenField,
};
