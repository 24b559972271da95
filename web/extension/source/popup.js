// Opening the popup is what lets the extension into the tab, and only then is the page read.

/** @import { Moment, Pairing } from "./instance.js" */

import { explain, offer } from "./choose.js";
import { fillPrompt } from "./fill-prompt.js";
import { fetchGuidance, origin, pairingPage, readPairing } from "./instance.js";
import { deliverAll, discard, listWaiting, save } from "./outbox.js";
import { readPage } from "./read-page.js";
import { sites } from "./sites.js";
import { byId, drawMoment, element, words } from "./view.js";

/**
 * @template {unknown[]} Args
 * @template Result
 * @param {(...args: Args) => Result} func
 * @param {Args} args
 * @returns {Promise<Result | undefined>} Nothing where the browser lets no extension in, as on its own pages.
 */
async function inPage(func, args) {
  try {
    const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
    const [frame] = await chrome.scripting.executeScript({ target: { tabId: tab?.id ?? -1 }, func, args });
    return /** @type {Result | undefined} */ (frame?.result ?? undefined);
  } catch {
    return undefined;
  }
}

/**
 * Says what came of an act, with the page of the instance that is the next step, if there is one.
 * @param {string} text
 * @param {{label: string, url: string}} [next]
 */
function report(text, next) {
  const link = next ? [element("a", { className: "button button-primary", href: next.url, target: "_blank" }, next.label)] : [];
  byId("outcome").replaceChildren(element("p", {}, text), ...link);
  byId("outcome").focus();
}

/** @param {string} text */
function askToConnect(text) {
  report(text, { label: words("connect"), url: `${pairingPage}#connect` });
}

/**
 * @param {Pairing} pairing
 * @param {Moment} moment
 */
async function saveMoment(pairing, moment) {
  byId("moment").hidden = true;
  explain("");
  report(words("saving"));
  const answer = await save(pairing.member, moment).catch(() => /** @type {const} */ ({ state: "refused", reason: words("device_full") }));
  if (answer.state === "done") report(words("saved"), { label: words("help"), url: `${answer.body.url}/help` });
  if (answer.state === "away") report(words("kept"));
  if (answer.state === "unpaired") askToConnect(words("kept_unpaired"));
  if (answer.state === "refused") report(words("refused", { reason: answer.reason }));
  byId("moment").hidden = answer.state !== "refused";
  await showWaiting();
}

/** @param {Pairing} pairing */
async function addGuidance(pairing) {
  const answer = await fetchGuidance(pairing);
  if (answer.state === "unpaired") return askToConnect(words("unpaired"));
  if (answer.state !== "done") return report(answer.state === "away" ? words("guidance_away") : answer.reason);
  const { text } = answer.body;
  if (!text) return report(words("guidance_none"), { label: words("guidance_open"), url: `${origin}/me/guidance` });
  const outcome = (await inPage(fillPrompt, [sites.map(({ promptBox }) => promptBox), text])) ?? "no_box";
  report(words(`guidance_${outcome}`));
  if (outcome === "no_box") byId("outcome").append(element("p", { className: "said verbatim", dir: "auto" }, text), copyButton(text));
}

/**
 * @param {string} text
 * @returns {HTMLButtonElement}
 */
function copyButton(text) {
  const button = element("button", { type: "button", className: "button button-secondary" }, words("copy"));
  button.addEventListener("click", () => navigator.clipboard.writeText(text).then(() => (button.textContent = words("copied"))));
  return button;
}

async function showWaiting() {
  const [waiting, pairing] = await Promise.all([listWaiting(), readPairing()]);
  byId("waiting").hidden = waiting.length === 0;
  const items = waiting.map(({ key, member, moment, savedAt, refusal }) => {
    const when = element("summary", {}, new Date(savedAt).toLocaleString(words("language"), { dateStyle: "medium", timeStyle: "short" }));
    const remove = element("button", { type: "button", className: "button button-quiet" }, words("discard"));
    remove.addEventListener("click", () => discard(key).then(showWaiting));
    if (member !== pairing?.member) return element("details", {}, when, element("p", { className: "hint" }, words("waits_for", { member })), remove);
    const text = moment.text ?? (moment.turns ?? []).map((turn) => `${turn.role === "user" ? "Me" : "AI"}: ${turn.text}`).join("\n\n");
    const why = refusal ? [element("p", { className: "problem" }, words("refused", { reason: refusal }))] : [];
    return element("details", { open: Boolean(refusal) }, when, ...why, ...drawMoment(moment), copyButton(text), remove);
  });
  byId("waiting-list").replaceChildren(...items);
}

/** @param {Pairing} pairing */
async function open(pairing) {
  byId("account").textContent = `${pairing.member} · ${new URL(origin).host}`;
  byId("add-guidance").hidden = false;
  byId("add-guidance").addEventListener("click", () => addGuidance(pairing));
  const page = await inPage(readPage, [sites]);
  if (!page) return explain(words("page_closed"));
  const chosen = offer(JSON.parse(page));
  byId("moment").addEventListener("submit", (event) => {
    event.preventDefault();
    if (chosen && !byId("moment").hidden) saveMoment(pairing, chosen());
  });
}

Object.assign(document.documentElement, { lang: words("language"), dir: words("direction") });
for (const blank of document.querySelectorAll("[data-words]")) blank.textContent = words(blank.getAttribute("data-words") ?? "");

const pairing = await readPairing();
if (pairing) await open(pairing);
else askToConnect(words("unpaired"));
await showWaiting();
await deliverAll();
await showWaiting();
