// Moves an import's progress bar, and loads the next step when it is ready.

import { parsePage } from "./fetched-page.js";

const selector = "[data-import-state]";
const shown = document.querySelector(selector);

async function check() {
  const html = await fetch(location.pathname).then((response) => response.text(), () => undefined);
  if (html !== undefined) {
    const latest = parsePage(html).querySelector(selector);
    if (latest?.dataset.importState !== shown.dataset.importState) return location.replace(location.pathname);
    shown.querySelector("progress").value = latest.querySelector("progress").value;
  }
  setTimeout(check, 1000);
}

setTimeout(check, 300);
