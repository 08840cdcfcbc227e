// The one owner of the address bar and the history. An edit opens its step at once, so that Back
// undoes it even before the server has answered. The step gets its address from the receipt.
import { edits, isSettled, sendEdit } from "./edits.js";
import { embedding, ROOT, takeOverHistory, tellHost } from "./streamlit.js";

// By a step's id: its last edit and, once the server has told, the address to which that led.
const steps = new Map();
let write;
let openCall;
let written = null;
// The address before the newest step. If the two turn out alike, that step is a spare.
let before = null;
let isSpare = false;

const here = () => location.href.slice(ROOT.length + 1).split("#")[0];
const stepId = () => history.state?.step ?? 0;

function attempt(change, state, url) {
  try {
    change(state, "", url);
  } catch {
    // Safari allows only so many changes a minute. The next receipt writes the address.
  }
}

function onEdit({ detail: { number, isStep, continues } }) {
  if (!isStep) return;
  if (!continues) {
    if (!isSpare) attempt(write.push, { step: number }, location.href);
    [before, written, isSpare] = [written, null, false];
  }
  steps.set(stepId(), { edit: number });
}

// The page's first step has no id yet, and nor has one that a link within the page has made.
function nameStep() {
  if (!stepId()) attempt(write.replace, { step: -Date.now() }, location.href);
}

function onMove() {
  nameStep();
  const step = steps.get(stepId());
  const address = step?.address ?? here();
  // The step just left changed nothing, so it should not cost a press of Back.
  const skips = isSpare && address === written;
  before = written = null;
  isSpare = false;
  const edit = sendEdit("address", [...openCall, address, step?.edit ?? 0], { isStep: false });
  steps.set(stepId(), { edit });
  if (skips) history.back();
}

export function followReceipt({ address, trail, calls }) {
  openCall = calls.open;
  const reached = new Map(trail);
  for (const step of steps.values()) step.address = reached.get(step.edit) ?? step.address;
  if (!isSettled()) return;
  const [path, query] = address.split(/\?(.*)/s);
  const own = (query?.split("&") ?? []).filter((part) => !/^embed(_options)?=/.test(part));
  const search = [...embedding(), ...own].join("&").replace(/^(?=.)/, "?");
  const url = `${ROOT}/${path}${search}`;
  if (url !== location.href.split("#")[0]) attempt(write.replace, history.state, url);
  tellHost(search);
  steps.set(stepId(), { edit: 0, address });
  [written, isSpare] = [address, address === before];
}

export function ownAddress() {
  write = takeOverHistory(() => (openCall ? onMove() : location.reload()));
  nameStep();
  edits.addEventListener("edit", onEdit);
}
