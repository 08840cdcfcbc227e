// All that the scripts know of Streamlit's markup and ways. A browser test checks each name.
import { find, targetOf } from "./dom.js";

const APP = "[data-testid=stApp]";
export const MAIN = "[data-testid=stMain]";
const HEADER = "[data-testid=stHeader]";
const UPLOADER = "[data-testid=stFileUploaderDropzone]";
const CHART = "[data-testid=stVegaLiteChart]";
const DRAWING = `${CHART} svg.marks`;
const CLOSE_DIALOG = "[data-testid=stDialog] button[aria-label=Close]";
const CONNECTION = "data-test-connection-state";
const SCRIPT = "data-test-script-state";

// The page's own address cannot tell a base path from a route, but its scripts' address can.
export const ROOT = find("script[src*='static/js/']").src.split("/static/js/")[0];
// Community Cloud shows the app in a frame, under this ending.
export const SHARED_ROOT = ROOT.replace(/\/~\/\+$/, "");

const app = () => document.querySelector(APP);

export const scroller = () => document.querySelector(MAIN);
export const isConnected = () => app().getAttribute(CONNECTION) === "CONNECTED";
export const isDrawn = () => app().getAttribute(SCRIPT) === "notRunning";

// Text, controls and charts arrive some moments after the run has ended.
const UNFINISHED = `[data-stale=true], [data-testid=stSkeleton], ${CHART}:not(:has(svg.marks))`;
const fillsItsBox = (svg) =>
  Math.abs(svg.getAttribute("width") - svg.closest(CHART).clientWidth) < 2;
export const isComplete = () =>
  isDrawn() && !find(UNFINISHED) && [...document.querySelectorAll(DRAWING)].every(fillsItsBox);

/** @param {(svg: SVGSVGElement) => unknown} save Takes the place of Streamlit's own picture. */
export function onSaveChart(save) {
  const divert = (event) => {
    const tool = event.target.closest?.("[aria-label^='Download as PNG']");
    const svg = tool && find(DRAWING, tool.closest(".stElementContainer"));
    if (!svg) return;
    event.stopPropagation();
    save(svg);
  };
  addEventListener("click", divert, { capture: true });
}

function watch(attribute, then) {
  new MutationObserver(then).observe(app(), { attributeFilter: [attribute] });
}

export const onConnectionChange = (then) => watch(CONNECTION, then);
export const onDrawn = (then) => watch(SCRIPT, () => isDrawn() && then());

// Its dialog about a lost connection would lock a page that can go on without one.
export function dismissConnectionDialog() {
  const dismiss = () => isConnected() || find(CLOSE_DIALOG)?.click();
  const dialogs = new MutationObserver(dismiss);
  onConnectionChange(() => {
    if (isConnected()) dialogs.disconnect();
    else dialogs.observe(document.body, { childList: true, subtree: true });
  });
}

// React keeps each component above an element on that element's chain of fibers.
function rerunOnMove() {
  let fiber = Object.entries(app()).find(([name]) => name.startsWith("__reactFiber"))[1];
  while (!fiber.stateNode?.onHistoryChange) fiber = fiber.return;
  return fiber.stateNode.onHistoryChange;
}

// Streamlit would write the address too, late replies included, and rerun on Back. This takes
// both from it, and returns the only ways to write that are left.
export function takeOverHistory(onMove) {
  const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)];
  history.pushState = history.replaceState = () => {};
  // Chromium calls the window's listeners in the order of their arrival, so none can stop this one.
  removeEventListener("popstate", rerunOnMove());
  addEventListener("popstate", () => onMove());
  return { push, replace };
}

// The message by which a host that frames the app keeps its own address bar in step.
export function tellHost(queryParams) {
  if (parent === window) return;
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams }, "*");
}

// Its parameters for embedding, which the server never sees.
export const embedding = () => location.search.match(/(?<=[?&])embed(_options)?=[^&]*/g) ?? [];

// Streamlit both labels its uploader and marks it as decoration. streamlit.css starts the animation.
export function mendUploaders() {
  addEventListener("animationstart", (event) => {
    if (targetOf(event).matches(UPLOADER)) targetOf(event).setAttribute("role", "group");
  });
}

// Its own button lies outside the page, and would stay put over whatever scrolls by.
export function scrollHeaderWithPage() {
  const follow = ({ target }) => {
    const header = target === scroller() && find(HEADER);
    if (header) header.style.translate = `0 ${-target.scrollTop}px`;
  };
  addEventListener("scroll", follow, { capture: true, passive: true });
}
