// Adds the words that were last selected in a turn to the list of what to hide. Typing them there does the same.

const button = document.querySelector("[data-redact]");
const list = button.form.elements.redact;
let selected = "";

// Reaching the button by keyboard or by touch clears the selection, so it is remembered.
document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  const within = (node) => node?.parentElement?.closest(".verbatim");
  if (selection.isCollapsed || !within(selection.anchorNode) || within(selection.anchorNode) !== within(selection.focusNode)) return;
  selected = selection.toString().trim();
  button.hidden = selected === "";
});

button.addEventListener("click", () => {
  list.value = `${list.value.trimEnd()}\n${selected}`.trimStart();
  button.hidden = true;
  list.focus();
});
