/** @import { Part } from "./read-page.js" */

/**
 * @param {Part} part
 * @param {(part: Part) => boolean} wanted
 * @returns {Part[]} The outermost parts inside it that are wanted.
 */
export function descendants(part, wanted) {
  return part.children.flatMap((child) => (typeof child === "string" ? [] : wanted(child) ? [child] : descendants(child, wanted)));
}
