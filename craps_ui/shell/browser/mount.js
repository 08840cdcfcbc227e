// Runs for each element whenever its data changes. The other scripts may not have arrived yet.
export default ({ data, parentElement, setStateValue }) => {
  customElements.whenDefined("craps-control").then((/** @type {any} */ Control) => {
    if (data) Control.showAll(data, parentElement);
    else Control.connect((log) => setStateValue("log", log));
  });
};
