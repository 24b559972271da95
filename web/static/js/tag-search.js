// Narrows the folded tags to those that fit what is typed.

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{Mark}/gu, "").toLowerCase().trim();

for (const picker of document.querySelectorAll("[data-tags]")) {
  const search = /** @type {HTMLInputElement} */ (picker.querySelector("[type=search]"));
  const rest = /** @type {HTMLDetailsElement} */ (picker.querySelector("details"));
  const status = /** @type {HTMLElement} */ (picker.querySelector("[data-nothing]"));
  search.closest("label")?.removeAttribute("hidden");

  search.addEventListener("input", () => {
    const wanted = plain(search.value);
    const fits = (/** @type {Element | null} */ element) => plain(element?.textContent ?? "").includes(wanted);
    rest.open = true;
    for (const group of rest.querySelectorAll("fieldset")) {
      for (const label of group.querySelectorAll("label")) {
        // A ticked tag stays in view, as it will be sent.
        label.hidden = !fits(label) && !fits(group.querySelector("legend")) && !label.querySelector(":checked");
      }
      group.hidden = !group.querySelector("label:not([hidden])");
    }
    status.textContent = [...picker.querySelectorAll("fieldset")].some(fits) ? "" : (status.dataset.nothing ?? "");
  });

  // Enter would send the whole form.
  search.addEventListener("keydown", (event) => {
    if (event.key === "Enter") event.preventDefault();
  });
}
