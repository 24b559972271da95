/**
 * Types text at the start of the prompt box, before any draft. It presses no key, so nothing is sent. The browser runs
 * a copy of this function in the page, so it can use nothing outside itself.
 * @param {string[]} promptBoxes Selectors for the boxes of the known sites.
 * @param {string} text
 * @returns {"added" | "already_there" | "no_box"}
 */
export function fillPrompt(promptBoxes, text) {
  const known = promptBoxes.flatMap((selector) => [...document.querySelectorAll(selector)]);
  // The last one, because a message that is being edited higher up has a box too.
  const box = [document.activeElement, ...known].findLast(
    (element) => (element instanceof HTMLTextAreaElement || (element instanceof HTMLElement && element.isContentEditable)) && element.checkVisibility(),
  );
  if (!(box instanceof HTMLElement)) return "no_box";

  // Editors turn lines into paragraphs and dashes into lists, so only the letters are compared.
  const letters = (/** @type {string} */ words) => words.replace(/[^\p{L}\p{N}]/gu, "");
  const holdsText = () => letters(box instanceof HTMLTextAreaElement ? box.value : box.innerText).includes(letters(text));
  if (holdsText()) return "already_there";

  box.focus();
  if (box instanceof HTMLTextAreaElement) box.setSelectionRange(0, 0);
  else getSelection()?.collapse(box.querySelector("p") ?? box, 0);
  if (box.matches(".ql-editor")) {
    // Quill drops the line breaks that Firefox makes of a text with several lines.
    for (const line of [...text.split("\n"), ""]) {
      if (line) document.execCommand("insertText", false, line);
      document.execCommand("insertParagraph");
    }
  } else {
    // One edit: ProseMirror takes a line break that arrives alone for Enter, which sends.
    document.execCommand("insertText", false, text + "\n\n");
  }
  return holdsText() ? "added" : "no_box";
}
