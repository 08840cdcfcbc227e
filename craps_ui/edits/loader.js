// Loads what modules.py has listed, and calls the last module's `install` with the styles.
let isLoaded = false;

/** @param {{data: {modules: (string | number)[][], style: string}}} component */
export default ({ data }) => {
  if (isLoaded) return;
  isLoaded = true;
  /** @type {string[]} */
  const urls = [];
  for (const pieces of data.modules) {
    const text = pieces.map((piece) => (typeof piece === "number" ? urls[piece] : piece));
    urls.push(URL.createObjectURL(new Blob(text, { type: "text/javascript" })));
  }
  import(urls[urls.length - 1]).then((entry) => entry.install(data.style));
};
