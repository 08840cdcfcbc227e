// The log of edits. Every message to the server holds all that it has not confirmed, in order, so
// neither a slow link nor an abandoned run can lose one.

export const edits = new EventTarget();

const latestOf = new Map();
let unconfirmed = [];
let latest = 0;
let transmit = null;
let finishTyping = null;

export function sendEdit(control, text = "") {
  enterTyping();
  // The clock keeps numbers rising if a reloaded page meets its old session.
  latest = Math.max(latest + 1, Date.now());
  expectReply(control);
  unconfirmed = [...unconfirmed, [latest, control, text]];
  transmit?.(unconfirmed);
  edits.dispatchEvent(new Event("sent"));
  edits.dispatchEvent(new Event(`sent ${control}`));
}

export function expectReply(control) {
  latestOf.set(control, latest);
}

// Returns whether any are still on their way.
export function confirmEdits(applied) {
  unconfirmed = unconfirmed.filter(([number]) => number > applied);
  return unconfirmed.length > 0;
}

// Whether the server drew a control after applying the last edit made with it.
export function isCurrent({ key, seen = 0 }) {
  return seen >= (latestOf.get(key) ?? 0);
}

// A tap elsewhere does not always take the focus from a box, so any later action enters its text.
export function startTyping(finish) {
  if (finish !== finishTyping) enterTyping();
  finishTyping = finish;
}

export function enterTyping() {
  const finish = finishTyping;
  finishTyping = null;
  finish?.();
}

export function connectEdits(send) {
  if (!transmit) {
    const app = document.querySelector("[data-testid=stApp]");
    // Streamlit drops what is sent while the connection is down.
    new MutationObserver(() => {
      if (app.dataset.testConnectionState === "CONNECTED" && unconfirmed.length) {
        transmit(unconfirmed);
      }
    }).observe(app, { attributeFilter: ["data-test-connection-state"] });
  }
  transmit = send;
  if (unconfirmed.length) transmit(unconfirmed);
}
