// The end of every page: it confirms the edits, and says when the server is awaited or out of reach.
import { make, whenChanged, write } from "./dom.js";
import { confirmEdits, edits, isSettled, sendEdit } from "./edits.js";
import { isConnected, onConnectionChange, SHARED_ROOT } from "./streamlit.js";

const OFFLINE =
  "The connection is down. Go on if you like: your changes will apply when it is back.";

/** @returns {import("./types.js").Field} */
export function receiptField() {
  const link = make("p", { class: "printed-link" });
  const offline = make("p", { class: "offline", role: "status" });
  document.body.append(make("div", { class: "waiting" }), offline);
  const mark = () => {
    document.body.dataset.edits = isSettled() ? "settled" : "waiting";
    write(offline, isConnected() ? "" : OFFLINE);
  };
  edits.addEventListener("edit", mark);
  onConnectionChange(mark);
  const correctRoot = whenChanged(([root, call]) => {
    if (root !== SHARED_ROOT) sendEdit("root", [...call, SHARED_ROOT], { isStep: false });
  });

  function always(receipt) {
    confirmEdits(receipt);
    correctRoot([receipt.root, receipt.calls.root]);
    write(link, receipt.url);
    mark();
  }
  return { node: link, always };
}
