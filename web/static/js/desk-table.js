// Ticks many rows of the desk's table at once: all of them, or with Shift, those between two.

const form = /** @type {HTMLElement} */ (document.querySelector("[data-desk]"));
const boxes = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("input[name=findings]"))];
const count = /** @type {HTMLElement} */ (form.querySelector("[data-chosen]"));
const invitation = count.textContent;
let last = -1;

function showCount() {
  const ticked = boxes.filter((box) => box.checked).length;
  count.textContent = ticked ? (count.dataset.chosen ?? "").replace("#", String(ticked)) : invitation;
}

boxes.forEach((box, index) => {
  box.addEventListener("click", (event) => {
    if (event.shiftKey && last >= 0) {
      for (const between of boxes.slice(Math.min(last, index), Math.max(last, index) + 1)) between.checked = box.checked;
    }
    last = index;
    showCount();
  });
});

form.querySelector("[data-all]")?.addEventListener("click", (event) => {
  event.preventDefault();
  const tick = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = tick;
  showCount();
});

// Going back restores the ticks after the script has run.
addEventListener("pageshow", showCount);
showCount();
