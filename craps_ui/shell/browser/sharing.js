// What leaves the page: a link, copied or projected, and a file.
import { button, make, whenChanged, write } from "./dom.js";
import { enterTyping, isSettled } from "./edits.js";
import { buttonField } from "./fields.js";

const GONE = "An earlier change took this off the page, so nothing was made.";

// The clipboard's own interface exists only over HTTPS, and a course page may withhold it. Safari
// opens it only during the press, but takes a promise of the text.
async function toClipboard(url, shown) {
  const text = url.then((each) => new Blob([each], { type: "text/plain" }));
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    return true;
  } catch {
    write(shown, await url);
    getSelection().selectAllChildren(shown);
    return document.execCommand("copy");
  }
}

function project({ picture, url }, notice) {
  const code = make("img", { src: picture, alt: `QR code for ${url}` });
  const close = button("Close", () => dialog.close());
  const dialog = make("dialog", { class: "qr", "aria-label": "QR code" }, code, close);
  if (notice) code.before(make("p", { role: "alert" }, notice));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

export function shareField(control) {
  const [about, address] = [make("b"), make("code")];
  async function onCopy() {
    enterTyping();
    const link = isSettled() ? Promise.resolve(control.data) : control.request();
    const url = link.then((reply) => reply.url);
    const isCopied = await toClipboard(url, address);
    await url;
    write(copy, isCopied ? "Copied" : "Selected: copy it");
  }
  async function onProject() {
    const reply = await control.request();
    if (reply.picture) project(reply, control.data.notice);
    else write(control.problem, reply.problem);
  }
  const copy = button("Copy link", onCopy, { class: "action small", "aria-live": "polite" });
  const code = button("QR code", onProject, { class: "action small" });
  const show = whenChanged(([url, words]) => {
    write(about, words);
    write(address, url);
    write(copy, "Copy link");
  });
  const node = make("div", { class: "copy", role: "group" }, about, address, copy, code);
  return { node, always: ({ url, about }) => show([url, about]) };
}

export function downloadField(control) {
  return buttonField(control, async () => {
    const file = await control.request();
    if (!file) return write(control.problem, GONE);
    const href = URL.createObjectURL(new Blob([file[1]], { type: "text/csv" }));
    make("a", { href, download: file[0] }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
