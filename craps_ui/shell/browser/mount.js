// Runs for each element whenever its data changes. The other scripts may not have arrived yet.
export default async ({ data, parentElement, setStateValue }) => {
  const Control = await customElements.whenDefined("craps-control");
  if (data) Control.showAll(data, parentElement);
  else Control.connect((log) => setStateValue("edits", log));
};
