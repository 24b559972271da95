// Finds what a person would point at. An exact match of the words beats a partial one, and the content beats the frame.
(kind, words, within) => {
  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  const selectors = {
    field: "input:not([type=hidden], [type=radio], [type=checkbox]), textarea, select",
    choice: "input[type=radio], input[type=checkbox]",
    control: "a[href], button:enabled, summary",
  };
  const names = (element) =>
    [
      element.ariaLabel,
      ...[...(element.labels ?? [])].flatMap((label) => [label.textContent, label.querySelector(".choice-label")?.textContent]),
      ...(kind === "control" ? [element.textContent, element.querySelector("img")?.alt] : []),
    ].map(tidy);

  // How far up from the element the words of `within` first appear, as the length of the text there.
  const distance = (element) => {
    if (!within) return element.closest("main") ? 0 : 1;
    for (let around = element; around; around = around.parentElement) {
      const text = tidy(around.textContent);
      if (text.includes(within)) return text.length;
    }
    return Infinity;
  };

  const visible = [...document.querySelectorAll(selectors[kind])].filter((e) => e.checkVisibility() && distance(e) < Infinity);
  const exact = visible.filter((e) => names(e).includes(words));
  const matches = exact.length > 0 ? exact : visible.filter((e) => names(e).some((name) => name.includes(words)));
  const opened = (element) => Number(element.matches("details[open] > summary"));
  return matches.sort((a, b) => opened(a) - opened(b) || distance(a) - distance(b))[0];
}
