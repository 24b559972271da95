// Shows a page that a script has fetched, without the reload that would make a screen reader start again from the top.

export const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");

export function showPage(page) {
  document.querySelector("main").replaceWith(page.querySelector("main"));
  document.title = page.title;
  document.querySelector(".error-summary")?.focus();
}
