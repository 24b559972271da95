// The few things that every part of the popup needs to draw itself.

/** @import { Moment } from "./instance.js" */

/**
 * @param {string} name A key of the catalogue, less "extension.popup.".
 * @param {Record<string, string>} [values]
 * @returns {string}
 */
export function words(name, values = {}) {
  return chrome.i18n.getMessage(name).replace(/\{(\w+)\}/g, (_, placeholder) => values[placeholder] ?? "");
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`popup.html lacks #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children Strings stay text.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {Moment} moment
 * @returns {HTMLElement[]} Every word of it that the instance would get.
 */
export function drawMoment({ system, turns = [], text }) {
  /** @type {(speaker: (string | undefined)[], said: string, flagged?: boolean) => HTMLElement} */
  const draw = (speaker, said, flagged) =>
    element(
      "div",
      { className: flagged ? "said said-flagged" : "said" },
      element("p", { className: "turn-speaker" }, speaker.filter(Boolean).join(" · ")),
      element("p", { className: "verbatim", dir: "auto" }, said),
    );
  if (text) return [draw([system, words("selected")], text)];
  return turns.map((turn) => draw(turn.role === "user" ? [words("you")] : [system, turn.model, turn.flagged ? words("flagged") : ""], turn.text, turn.flagged));
}
