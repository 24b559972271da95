// Lets screenshots be pasted or dropped into "Something just happened", and shows those that are chosen.
// They all go into the form's own file field, so the form is sent as it would be without this.

const form = /** @type {HTMLFormElement} */ (document.querySelector("form[data-screenshots]"));
const field = /** @type {HTMLInputElement} */ (form.querySelector("input[type=file]"));
const list = /** @type {HTMLUListElement} */ (form.querySelector("[data-chosen]"));

/** @type {File[]} */
let chosen = [];

/** @param {File[]} files */
function choose(files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  field.files = transfer.files;
  chosen = files;
  for (const image of list.querySelectorAll("img")) URL.revokeObjectURL(image.src);
  list.replaceChildren(...files.map(thumbnail));
  list.hidden = files.length === 0;
}

/**
 * @param {File} file
 * @returns {HTMLLIElement}
 */
function thumbnail(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file), alt: file.name });
  const remove = Object.assign(document.createElement("button"), { type: "button", className: "button button-quiet", textContent: list.dataset.chosen });
  remove.ariaLabel = `${list.dataset.chosen}: ${file.name}`;
  remove.addEventListener("click", () => {
    choose(chosen.filter((other) => other !== file));
    field.focus();
  });
  const item = document.createElement("li");
  item.append(image, remove);
  return item;
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} transfer
 */
function take(event, transfer) {
  if (!transfer?.files.length) return;
  event.preventDefault();
  choose([...chosen, ...transfer.files]);
}

// The picker adds to what was pasted, and cancelling it takes nothing away.
field.addEventListener("change", () => choose([...chosen, ...(field.files ?? [])]));
document.addEventListener("paste", (event) => {
  // A word processor copies a picture of the text beside the text, and the text is what was meant.
  const types = event.clipboardData?.types ?? [];
  if (!(types.includes("text/plain") && types.includes("text/html"))) take(event, event.clipboardData);
});
// The whole page takes a drop: one that just missed the box would open the image, and lose what was typed.
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => take(event, event.dataTransfer));
choose([...(field.files ?? [])]);
