// Saves the answer to "What should it stop doing?" and copies the guidance that it makes, in one tap.

const copiedMark = "guidance-copied";

/**
 * @param {HTMLFormElement} form
 * @returns {Promise<Blob>} The guidance on the page that answers the form.
 */
async function submitForGuidance(form) {
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  const response = await fetch(form.action, { method: "POST", body: new URLSearchParams(fields) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const text = page.querySelector("#guidance .copyable pre")?.textContent;
  if (!response.ok || !text) throw new Error("the answer made no guidance");
  return new Blob([text], { type: "text/plain" });
}

/** @param {HTMLFormElement} form */
async function saveAndCopy(form) {
  const guidance = submitForGuidance(form);
  // Safari lets a page copy only during the tap, so the clipboard is given a promise of the text.
  const [saved, copied] = await Promise.allSettled([guidance, navigator.clipboard.write([new ClipboardItem({ "text/plain": guidance })])]);
  if (saved.status === "rejected") return form.submit(); // The page that answers says why.
  if (copied.status === "fulfilled") sessionStorage.setItem(copiedMark, "true");
  location.reload();
}

const form = document.querySelector("form[data-copy-guidance]");
if (form instanceof HTMLFormElement && navigator.clipboard && "ClipboardItem" in window) {
  const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
  button.textContent = form.dataset.copyGuidance ?? "";
  form.addEventListener("submit", (event) => {
    if (!String(new FormData(form).get("avoid")).trim()) return;
    event.preventDefault();
    button.disabled = true;
    history.scrollRestoration = "manual";
    history.replaceState(null, "", "#guidance");
    saveAndCopy(form);
  });
}

if (sessionStorage.getItem(copiedMark)) {
  sessionStorage.removeItem(copiedMark);
  document.getElementById(copiedMark)?.removeAttribute("hidden");
  document.getElementById("guidance")?.scrollIntoView();
}
