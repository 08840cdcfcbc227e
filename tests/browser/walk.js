// What walk.py asks of the page: which controls there are, and what became of using one.
(() => {
  if (window.walk) return;
  const USABLE = "a[href], button, input, select, textarea, summary, [tabindex='0']";
  const MORE_OF_THE_SAME = ".own-table tbody tr:nth-child(n + 4) select";
  const ERRORS = "[data-testid=stException], [data-testid=stAlertContentError], craps-control > .problem";
  const main = () => document.querySelector("[data-testid=stMain]");
  const Control = customElements.get("craps-control");
  const sent = [];
  let printed = 0;

  const { call } = Control.prototype;
  Control.prototype.call = function (action, drag) {
    sent.push([this.data.key, action]);
    call.call(this, action, drag);
  };
  window.print = () => printed++;

  function kindOf(element, control) {
    if (element.matches(".table, .frame")) return "region";
    if (element.matches(".why, .fold, summary, .popover > button")) return "fold";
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
    if (element.matches(".is-copyTable *")) return "Copy table";
    if (element.matches(".action:only-of-type, .play")) return "";
    if (element.dataset.place) return element.dataset.place;
    if (element.matches(".copy button")) return element.nextSibling ? "copy" : "code";
    if (element.matches("[type=range]") && control.data.kind === "dice")
      return element.ariaLabel.replace(/ of die ./, "");
    const words = element.ariaLabel ?? element.labels?.[0]?.textContent ?? element.textContent;
    return words.replace(/^keyboard_arrow_\w+/, "").trim();
  }

  const panelOf = (element) => element.closest(".popover > .panel");
  const isOffered = (element) =>
    !element.matches(`[type=file], [aria-disabled=true], ${MORE_OF_THE_SAME}`) &&
    (panelOf(element)
      ? getComputedStyle(element).display !== "none" && panelOf(element).parentNode.checkVisibility()
      : element.checkVisibility());

  function found() {
    const times = {};
    return [...main().querySelectorAll(USABLE)]
      .filter(isOffered)
      .map((element) => {
        const control = element.closest("craps-control");
        // The keys of words and tables follow their places, which change.
        const key = control?.data.key.replace(/^text_[\d_]+$/, "") ?? "";
        const kind = kindOf(element, control);
        const name = `${key} ${kind} ${nameOf(element, control)}`.trim();
        times[name] = (times[name] ?? 0) + 1;
        const isChosen = element.ariaPressed === "true" && control.data.kind !== "several";
        return {
          element,
          name: times[name] > 1 ? `${name} #${times[name]}` : name,
          key,
          kind,
          for_keys: element.tabIndex >= 0,
          in_panel: Boolean(panelOf(element)),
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

  function isCovered({ element, kind, in_panel }) {
    if (in_panel) return false;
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
    opener: (name) => panelOf(walk.element(name)).previousSibling,
    focused: () => found().find((each) => each.element === document.activeElement)?.name,
    // On the same control, unless that is gone or is a box that only Tab leaves.
    keptFocus(name) {
      const same = walk.element(name);
      const stays = same?.checkVisibility() && !same.matches("textarea");
      // End disables itself, in the way that lets it keep the focus.
      const isSpent = document.activeElement.ariaDisabled === "true";
      return stays ? same === document.activeElement : isSpent || walk.focused();
    },
    // A role's list is invisible, over a chip that shows the focus.
    showsFocus: () => showsFocus(document.activeElement.closest(".role") ?? document.activeElement),
    covered: () => found().filter(isCovered).map(({ name }) => name),
    takeSent: () => sent.splice(0),
    // What the server last said that this control holds.
    held: (key) => controlOf(key)?.data ?? null,
    // Those of the page itself, and any under a control.
    errors: () =>
      [...main().querySelectorAll(ERRORS)].map((each) => each.innerText.trim()).filter(Boolean),
    // An edit that changes nothing, so that a reply is on its way.
    redraw: () => {
      const menu = controlOf("menu");
      call.call(menu, [...menu.data.call, menu.data.here]);
    },
    look: () => [
      location.href,
      document.body.innerText,
      found().map(({ name, element }) => [name, element.ariaExpanded]),
      printed,
    ],
  };
})();
