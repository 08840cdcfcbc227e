// What walk.py asks of the page: which controls there are, and what became of using one.
(() => {
  if (window.walk) return;
  const USABLE = "a[href], button, input, select, textarea, summary, [tabindex='0']";
  const main = () => document.querySelector("[data-testid=stMain]");
  const Control = customElements.get("craps-control");
  const sent = [];
  let printed = 0;

  const { send } = Control.prototype;
  Control.prototype.send = function (text) {
    sent.push([this.data.key, text]);
    send.call(this, text);
  };
  window.print = () => printed++;

  function kindOf(element, control) {
    if (element.matches(".why, summary")) return "fold";
    if (element.matches(".pills button, .weight button")) return "pill";
    if (element.matches("[type=range], [type=checkbox]")) return element.type;
    if (element.matches("input, textarea")) return "box";
    if (element.matches("select, a")) return element.localName;
    if (element.matches("[data-testid=stFileUploader] button:not([data-testid=stFileChip] *)"))
      return "upload";
    if (element.matches("[data-testid=stElementToolbar] *")) return "tool";
    return control || element.matches("button") ? "button" : "region";
  }

  function nameOf(element, control) {
    // These are renamed by their own use, and each is the only one of its control.
    if (element.matches(".action")) return "";
    if (element.matches("[type=range]") && control.data.kind === "dice")
      return element.ariaLabel.replace(/ of die ./, "");
    const words = element.ariaLabel ?? element.labels?.[0]?.innerText ?? element.innerText;
    return words.replace(/^keyboard_arrow_\w+/, "").trim();
  }

  function found() {
    const times = {};
    return [...main().querySelectorAll(USABLE)]
      .filter((element) => element.checkVisibility() && !element.matches("[type=file]"))
      .map((element) => {
        const control = element.closest("craps-control");
        const [key, kind] = [control?.data.key ?? "", kindOf(element, control)];
        const name = `${key} ${kind} ${nameOf(element, control)}`.trim();
        times[name] = (times[name] ?? 0) + 1;
        const isChosen = element.ariaPressed === "true" && control.data.kind !== "several";
        return {
          element,
          name: times[name] > 1 ? `${name} #${times[name]}` : name,
          key,
          kind,
          for_keys: element.tabIndex >= 0,
          is_idle: isChosen || element.ariaCurrent === "page",
        };
      });
  }

  function showsFocus(element) {
    const { outlineStyle, outlineWidth, boxShadow, backgroundColor } = getComputedStyle(element);
    const { top, bottom, width } = element.getBoundingClientRect();
    const hasRing = (outlineStyle !== "none" && outlineWidth !== "0px") || boxShadow !== "none";
    const isOpaque = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return hasRing && isOpaque && width > 0 && bottom > 0 && top < innerHeight;
  }

  function isCovered({ element, kind }) {
    const aim = kind === "range" ? element.parentNode : element;
    aim.scrollIntoView({ block: "center" });
    const { x, y, width, height } = aim.getClientRects()[0];
    return kind !== "tool" && !aim.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }

  const controlOf = (key) =>
    [...document.querySelectorAll("craps-control")].find(({ data }) => data.key === key);

  window.walk = {
    list: () => found().map(({ element, ...described }) => described),
    element: (name) => found().find((each) => each.name === name)?.element,
    focused: () => found().find((each) => each.element === document.activeElement)?.name,
    // On the same control, unless that is gone or is a box that only Tab leaves.
    keptFocus(name) {
      const same = walk.element(name);
      return same && !same.matches("textarea") ? same === document.activeElement : walk.focused();
    },
    showsFocus: () => showsFocus(document.activeElement),
    covered: () => found().filter(isCovered).map(({ name }) => name),
    takeSent: () => sent.splice(0),
    // What the server last said that this control holds.
    held: (key) => controlOf(key)?.data ?? null,
    isAnswered: (key) => !controlOf(key)?.sent,
    // An edit that changes nothing, so that a reply is on its way.
    redraw: () => send.call(controlOf("menu"), ""),
    look: () => [location.href, main().innerText, found().map(({ name }) => name), printed],
  };
})();
