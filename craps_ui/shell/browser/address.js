// The one owner of the address bar and the history. It does what the protocol says.
import { embedding, ROOT, takeOverHistory, tellHost } from "./streamlit.js";

/** @import { Push } from "../../edits/history.js" */
/** @import { Write } from "../../edits/protocol.js" */

/** @type {ReturnType<typeof takeOverHistory>} */
let change;

const bar = () => location.href.split("#")[0];

/**
 * Whether it took. Past their limits on such calls, Safari throws and Chrome does nothing.
 * @param {History["pushState"]} how
 * @param {number} step
 * @param {string} url
 */
function attempt(how, step, url) {
  try {
    how({ step }, "", url);
  } catch {
    return false;
  }
  return history.state?.step === step && location.href === new URL(url).href;
}

// The page's first step has no id yet, and nor has one that a link within the page has made.
function currentStep() {
  const step = history.state?.step ?? -Date.now();
  if (!history.state?.step) attempt(change.replace, step, location.href);
  return { step, address: bar().slice(ROOT.length + 1) };
}

/** @param {Push} push */
export const pushStep = ({ step }) => attempt(change.push, step, location.href);

/** @param {Write} write */
export function writeAddress({ step, address }) {
  const [path, query] = address.split(/\?(.*)/s);
  const own = (query?.split("&") ?? []).filter((part) => !/^embed(_options)?=/.test(part));
  const search = [...embedding(), ...own].join("&").replace(/^(?=.)/, "?");
  const url = `${ROOT}/${path}${search}`;
  tellHost(search);
  return (url === bar() && history.state?.step === step) || attempt(change.replace, step, url);
}

/**
 * Returns the id of the current step.
 * @param {(to: {step: number, address: string}) => void} onMove For Back and Forward.
 */
export function ownAddress(onMove) {
  change = takeOverHistory(() => onMove(currentStep()));
  return currentStep().step;
}
