// What belongs to the whole visit: links, the menu, the Back button, confirmations and downloads.
import { button, make, whenChanged, write } from "./dom.js";
import { confirmEdits, edits, enterTyping, sendEdit } from "./edits.js";

// The page's own address cannot tell a base path from a route, but its scripts' address can.
const ROOT = document.querySelector("script[src*='static/js/']").src.split("/static/js/")[0];
const CLOUD_FRAME = /\/~\/\+$/;

// Streamlit changes page without a reload when the history moves.
function openPage(path, search) {
  history.pushState({}, "", `${ROOT}/${path}${search}`);
  dispatchEvent(new PopStateEvent("popstate"));
  document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
}

// A real link, so that it also opens in a new tab.
function pageLink(onOpen) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    enterTyping();
    onOpen();
  };
  return make("a", { onclick });
}

function aim(link, { path, query, title }) {
  link.href = `${ROOT}/${path}?${query}`;
  write(link, title);
}

export function linkField(control) {
  const node = pageLink(() => {
    control.send("");
    // This link is about to go, and the keyboard should start from the top of the new page.
    const inMenu = [...document.querySelectorAll("craps-control nav a")];
    inMenu.find(({ pathname }) => pathname === node.pathname)?.focus();
    const embedding = location.search.match(/\bembed(_options)?=[^&]*/g) ?? [];
    openPage(control.data.path, `?${[...embedding, control.data.query].join("&")}`);
  });
  node.className = "action";
  return { node, always: (data) => aim(node, data) };
}

export function copyField() {
  const address = make("code");
  const about = make("small");
  const node = make("div", { class: "copy" }, about, address);
  const copy = button(
    "Copy link",
    async () => {
      getSelection().selectAllChildren(address);
      // The clipboard's own interface exists only over HTTPS, and a course page may withhold it.
      const written = navigator.clipboard?.writeText(address.textContent).then(
        () => true,
        () => false,
      );
      const copied = (await written) || document.execCommand("copy");
      write(copy, copied ? "Copied" : "Selected: copy it");
    },
    { class: "action", "aria-live": "polite" },
  );
  node.append(copy);
  const always = whenChanged(({ url, about: words }) => {
    write(about, words);
    write(address, url);
    write(copy, "Copy link");
  });
  return { node, always };
}

function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function frameField() {
  const node = make("nav", { "aria-label": "Pages" });
  const saved = new Set();
  let links = [];
  const build = whenChanged(([paths, leading]) => {
    links = paths.map((path) => pageLink(() => openPage(path, location.search)));
    const others = make("div", { class: "others" }, ...links.slice(leading));
    node.replaceChildren(make("div", { class: "leading" }, ...links.slice(0, leading)), others);
  });
  const tellRoot = whenChanged((root) => {
    const shared = ROOT.replace(CLOUD_FRAME, "");
    if (root !== shared) sendEdit("root", shared);
  });
  edits.addEventListener("sent", () => node.setAttribute("aria-busy", true));
  addEventListener(
    "popstate",
    ({ isTrusted }) => isTrusted && sendEdit("address", location.search.slice(1)),
    { capture: true },
  );

  function always({ applied, files, root, pages, leading, here, query }) {
    node.setAttribute("aria-busy", confirmEdits(applied));
    build([pages.map(([path]) => path), leading]);
    pages.forEach(([path, title], at) => {
      aim(links[at], { path, query, title });
      links[at].setAttribute("aria-current", path === here ? "page" : "false");
    });
    for (const [number, name, text] of files) {
      if (!saved.has(number)) save(name, text);
      saved.add(number);
    }
    tellRoot(root);
  }
  return { node, always };
}
