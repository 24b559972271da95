/** @import { Part } from "./read-page.js" */

import { descendants } from "./parts.js";

/**
 * Writes a formula once: as its TeX where the page has that, and otherwise from what KaTeX drew.
 * @param {Part} part
 * @returns {string}
 */
export function formula(part) {
  return part.tex ? `$${part.tex.replace(/\s+/g, " ").trim()}$` : drawn(part);
}

/**
 * KaTeX stacks rows from the bottom up, so read in order a fraction would be upside down.
 * @param {Part | string} part
 * @returns {string}
 */
function drawn(part) {
  if (typeof part === "string") return part.replace(/[\s\u200b]+/g, (space) => (space === "\u00a0" ? " " : ""));
  const is = (/** @type {string} */ name) => part.classes.includes(name);
  if (is("mfrac")) return rows(part).reverse().map(grouped).join("/");
  if (is("sqrt")) return "√" + grouped(rows(part).join(""));
  if (is("msupsub")) {
    const [lower = "", upper] = rows(part).map(grouped);
    const hangsBelow = descendants(part, ({ classes }) => classes.includes("vlist-t"))[0]?.classes.includes("vlist-t2");
    return upper ? `_${lower}^${upper}` : (hangsBelow ? "_" : "^") + lower;
  }
  return part.children.map(drawn).join("");
}

/**
 * @param {Part} part
 * @returns {string[]} The rows of the first stack in it that hold anything.
 */
function rows(part) {
  const [stack] = descendants(part, ({ classes }) => classes.includes("vlist"));
  return (stack?.children ?? []).map(drawn).filter(Boolean);
}

/**
 * @param {string} text
 * @returns {string}
 */
function grouped(text) {
  return [...text].length > 1 ? `(${text})` : text;
}
