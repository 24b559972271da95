// The form in which the member picks a reply and its history, and sees what would be saved.

/** @import { Moment, Turn } from "./instance.js" */
/** @import { Page } from "./read-page.js" */

import { plainText } from "./plain-text.js";
import { byId, drawMoment, element, words } from "./view.js";

const excerptLength = 160;
const modelLength = 200;

/**
 * Fills the form from a page.
 * @param {Page} page
 * @returns {(() => Moment) | undefined} What is chosen at any time, or nothing if the page has nothing to save.
 */
export function offer(page) {
  const turns = page.turns.map((turn) => ({ ...turn, text: plainText(turn.parts) })).filter(({ text }) => text);
  const replies = turns.filter(({ role }) => role === "assistant");
  const first = replies.find(({ selected }) => selected) ?? replies.at(-1);
  if (!first) return offerSelection(page);

  let picked = first;
  const history = /** @type {HTMLSelectElement} */ (byId("history"));
  const chosen = () => ({ system: page.system, turns: withHistory(turns.slice(0, turns.indexOf(picked) + 1), Number(history.value)) });
  const preview = () => {
    byId("preview").replaceChildren(...drawMoment(chosen()));
    explain(picked.unfinished ? words("unfinished") : replies.length === turns.length ? words("no_prompts") : "");
  };
  for (const reply of replies) {
    const radio = element("input", { type: "radio", name: "reply", checked: reply === first });
    radio.addEventListener("change", () => {
      picked = reply;
      preview();
    });
    const excerpt = [...reply.text.slice(0, 2 * excerptLength)].slice(0, excerptLength).join("");
    byId("replies").append(element("label", { className: "reply" }, radio, element("span", { dir: "auto" }, excerpt)));
  }
  history.addEventListener("change", preview);
  byId("picker").hidden = byId("moment").hidden = false;
  document.querySelector(".reply:has(:checked)")?.scrollIntoView({ block: "nearest" });
  preview();
  return chosen;
}

/**
 * @param {Page} page
 * @returns {(() => Moment) | undefined}
 */
function offerSelection({ system, selection }) {
  const why = system ? words("site_changed", { system }) : words("site_unknown");
  explain(`${why} ${words(selection ? "takes_selection" : "select_something")}`);
  if (!selection) return undefined;
  const moment = { system, text: selection.toWellFormed() };
  byId("preview").replaceChildren(...drawMoment(moment));
  byId("moment").hidden = false;
  return () => moment;
}

/**
 * @param {(Turn & {model: string})[]} turns The chat, up to the reply that felt wrong.
 * @param {number} prompts How many of the member's own messages to go back.
 * @returns {Turn[]}
 */
function withHistory(turns, prompts) {
  const asked = turns.flatMap(({ role }, i) => (role === "user" ? [i] : []));
  const start = prompts === 0 ? -1 : (asked.at(-prompts) ?? (prompts === 1 ? -1 : 0));
  return turns.slice(start).map(({ role, text, model }, i, kept) => ({
    role,
    text,
    model: model.replace(/\s+/g, " ").trim().slice(0, modelLength),
    flagged: i === kept.length - 1,
  }));
}

/** @param {string} text Empty when there is nothing to explain. */
export function explain(text) {
  byId("explanation").textContent = text;
}
