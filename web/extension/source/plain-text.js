// Writes a turn as plain text that keeps its paragraphs, lists, tables, code and formulas.

/** @import { Part } from "./read-page.js" */

import { formula } from "./formula.js";
import { descendants } from "./parts.js";

const blockTags = new Set(
  "article blockquote dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6 hr li ol p pre section summary table ul".split(" "),
);

/**
 * @param {Part[]} parts
 * @returns {string}
 */
export function plainText(parts) {
  return parts.map(block).filter(Boolean).join("\n\n").replaceAll("\u00a0", " ").replaceAll("\0", "").toWellFormed();
}

/**
 * @param {Part} part
 * @returns {string}
 */
function block(part) {
  if (part.tex) return formula(part);
  switch (part.tag) {
    case "pre":
      return code(part);
    case "ol":
    case "ul":
      return list(part);
    case "table":
      return table(part);
    case "blockquote":
      return paragraphs(part).join("\n\n").replace(/^/gm, "> ");
  }
  // Gemini gives each line of a prompt, the empty ones too, a paragraph of its own.
  const lines = descendants(part, ({ classes }) => classes.includes("query-text-line"));
  return lines.length > 0 ? lines.map((line) => paragraphs(line).join("\n")).join("\n").trim() : paragraphs(part).join("\n\n");
}

/**
 * @param {Part} container
 * @returns {string[]} The runs of text and the blocks in it, in order, less the empty ones.
 */
function paragraphs(container) {
  /** @type {string[]} */
  const found = [];
  let run = "";
  const endRun = () => {
    found.push(run.replace(/ +$/gm, "").trim());
    run = "";
  };
  /** @param {Part} parent */
  const add = (parent) => {
    for (const child of parent.children) {
      if (typeof child === "string") {
        run += parent.keepsSpace ? unindent(child) : collapse(child, run);
      } else if (child.tag === "br") {
        run += "\n";
      } else if (blockTags.has(child.tag)) {
        endRun();
        found.push(block(child));
      } else if (child.tex || child.classes.includes("katex")) {
        run += formula(child);
      } else {
        add(child);
      }
    }
  };
  add(container);
  endRun();
  return found.filter(Boolean);
}

/**
 * @param {string} text
 * @param {string} before
 * @returns {string} The text with its spaces as a browser draws them.
 */
function collapse(text, before) {
  const collapsed = text.replace(/[ \t\r\n]+/g, " ");
  return before.endsWith(" ") || before.endsWith("\n") ? collapsed.replace(/^ /, "") : collapsed;
}

/**
 * @param {string} text
 * @returns {string} The text less the margin that it gains when a saved page is laid out for reading.
 */
function unindent(text) {
  const margin = /^\n +/.exec(text)?.[0];
  return margin && /\n *$/.test(text) ? text.replaceAll(margin, "\n") : text;
}

/**
 * @param {Part} part
 * @returns {string}
 */
function list(part) {
  return descendants(part, ({ tag }) => tag === "li")
    .map((item, i) => {
      const marker = part.tag === "ol" ? `${(part.start ?? 1) + i}. ` : "- ";
      return marker + paragraphs(item).join("\n").replaceAll("\n", "\n" + " ".repeat(marker.length));
    })
    .join("\n");
}

/**
 * @param {Part} part
 * @returns {string}
 */
function table(part) {
  return descendants(part, ({ tag }) => tag === "tr")
    .map((row) => descendants(row, ({ tag }) => tag === "td" || tag === "th").map((cell) => paragraphs(cell).join(" ")))
    .map((cells) => `| ${cells.join(" | ").replaceAll("\n", " ")} |`)
    .join("\n");
}

/**
 * @param {Part} pre
 * @returns {string} The code alone: sites put a bar with its language and buttons in the same element.
 */
function code(pre) {
  const [listing = pre] = descendants(pre, ({ tag, classes }) => tag === "code" || classes.includes("cm-content"));
  return "```\n" + verbatim(listing).replace(/^\n+/, "").trimEnd() + "\n```";
}

/**
 * @param {Part | string} part
 * @returns {string}
 */
function verbatim(part) {
  if (typeof part === "string") return part;
  const text = part.tag === "br" ? "\n" : part.children.map(verbatim).join("");
  return part.classes.includes("cm-line") && !text.endsWith("\n") ? text + "\n" : text;
}
