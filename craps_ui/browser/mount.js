// Runs for each control whenever its data changes. The other scripts may not have arrived yet.
export default async ({ data, parentElement }) => {
  const Control = await customElements.whenDefined("craps-control");
  Control.show(data, parentElement);
};
