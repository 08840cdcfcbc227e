// The menu, links to other pages, and panels that open from a button.
import { button, faceIcon, find, make, targetOf, whenChanged, write } from "./dom.js";
import { letGo } from "./steady.js";
import { ROOT, scroller } from "./streamlit.js";

// A real link, so that it also opens in a new tab.
function pageLink(onOpen, ...children) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onOpen();
  };
  return make("a", { onclick }, ...children);
}

// A button and its panel, which Escape, a tap elsewhere or Tab past its end closes.
export function popover(title, attributes = {}) {
  // A tap on a label or on words moves the focus to the nearest thing that can take it.
  const panel = make("div", { class: "panel", hidden: "", tabindex: -1 });
  const show = (isOpen) => {
    panel.hidden = !isOpen;
    opener.setAttribute("aria-expanded", isOpen);
  };
  const opener = button(title, () => show(panel.hidden), { "aria-expanded": false, ...attributes });
  const node = make("div", { class: "popover" }, opener, panel);
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, (event) => {
      const target = targetOf(event);
      if (!panel.hidden && !node.contains(target) && !target.closest?.("dialog")) show(false);
    });
  }
  const close = () => {
    if (panel.contains(document.activeElement)) opener.focus();
    show(false);
  };
  node.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  return { node, opener, panel, close };
}

export function popoverField() {
  const { node, opener, panel } = popover("", { class: "action small" });
  panel.classList.add("controls");
  return { node, slot: panel, always: ({ title }) => write(opener, title) };
}

export function linkField(control) {
  const node = pageLink(() => {
    control.send();
    // This link is about to go, and the keyboard should start from the top of the new page.
    find("nav .popover > button").focus({ preventScroll: true });
  });
  node.className = "action";
  const always = ({ path, query, title }) => {
    node.href = `${ROOT}/${path}?${query}`;
    write(node, title);
  };
  return { node, always };
}

export function menuField(control) {
  const node = make("nav", { "aria-label": "Pages" });
  const more = popover("More", { class: "more" });
  let links = [];
  const build = whenChanged((pages) => {
    const link = (path, look, ...words) => {
      const open = () => {
        more.close();
        control.send(path);
      };
      const made = pageLink(open, ...words);
      made.className = look;
      links.push([path, made]);
      return made;
    };
    const [row, others] = [[], []];
    links = [];
    for (const [path, title, short] of pages) {
      if (short === null) others.push(link(path, "", title));
      else if (short) {
        const words = [
          make("span", { class: "wide" }, title),
          make("span", { class: "narrow" }, short),
        ];
        row.push(link(path, "", ...words));
      } else {
        row.push(link(path, "wide", title));
        others.push(link(path, "narrow", title));
      }
    }
    more.panel.replaceChildren(...others);
    node.replaceChildren(faceIcon(5, { class: "face logo wide" }), ...row, more.node);
  });
  const toTop = whenChanged(() => {
    letGo();
    scroller().scrollTo(0, 0);
  });

  function always({ pages, here, query }) {
    build(pages);
    toTop(here);
    for (const [path, link] of links) {
      link.href = `${ROOT}/${path}?${query}`;
      link.setAttribute("aria-current", path === here ? "page" : "false");
    }
  }
  return { node, always };
}
