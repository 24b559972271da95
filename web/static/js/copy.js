// Gives each piece of copyable text its button.

for (const box of document.querySelectorAll(".copyable")) {
  const text = box.querySelector("pre");
  const button = box.querySelector("button");
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = button.dataset.copied;
      setTimeout(() => (button.textContent = label), 3000);
    } catch {
      // Browsers offer no clipboard over plain http. Selecting the text leaves one keystroke to do.
      getSelection().selectAllChildren(text);
    }
  });
}
