// Each moment is written to the device first, and leaves it only once the instance has said that it is saved.

/** @import { Answer, Moment } from "./instance.js" */

import { readPairing, sendMoment } from "./instance.js";

/**
 * @typedef {object} Waiting
 * @property {string} key
 * @property {string} member Whose it is: it never goes to another account that is paired later.
 * @property {Moment} moment
 * @property {number} savedAt
 * @property {string} [refusal] Why the instance would not take it.
 */

const prefix = "waiting-";
const retryAlarm = "retry";

/** @returns {Promise<Waiting[]>} The oldest first. */
export async function listWaiting() {
  const stored = Object.entries(await chrome.storage.local.get(null));
  const waiting = stored.filter(([name]) => name.startsWith(prefix)).map(([, value]) => /** @type {Waiting} */ (value));
  return waiting.sort((a, b) => a.savedAt - b.savedAt);
}

/** @param {Waiting} waiting */
async function store(waiting) {
  await chrome.storage.local.set({ [prefix + waiting.key]: waiting });
}

/** @param {string} key */
export async function discard(key) {
  await chrome.storage.local.remove(prefix + key);
  await showCount();
}

/**
 * Saves a moment now if it can, and otherwise keeps it. One that is refused at once is not kept: it is still on screen.
 * @param {string} member
 * @param {Moment} moment
 * @returns {Promise<Answer<{url: string}>>}
 */
export async function save(member, moment) {
  const waiting = { key: crypto.randomUUID(), member, moment, savedAt: Date.now() };
  return navigator.locks.request(waiting.key, async () => {
    // Should the popup close before the answer comes, the alarm takes over.
    await Promise.all([store(waiting), keepTrying()]);
    const answer = await deliver(waiting);
    await (answer.state === "refused" ? discard(waiting.key) : showCount());
    return answer;
  });
}

/** Tries all that waits, and goes on trying each minute until nothing does. */
export async function deliverAll() {
  for (const waiting of await listSendable()) {
    const isStillWaiting = async () => (await listSendable()).some(({ key }) => key === waiting.key);
    const answer = await navigator.locks.request(waiting.key, async () => ((await isStillWaiting()) ? deliver(waiting) : undefined));
    if (answer?.state === "away") break;
  }
  await ((await listSendable()).length > 0 ? keepTrying() : chrome.alarms.clear(retryAlarm));
  await showCount();
}

/** @returns {Promise<Waiting[]>} */
async function listSendable() {
  return (await listWaiting()).filter(({ refusal }) => !refusal);
}

async function keepTrying() {
  await chrome.alarms.create(retryAlarm, { periodInMinutes: 1 });
}

/**
 * @param {Waiting} waiting
 * @returns {Promise<Answer<{url: string}>>}
 */
async function deliver(waiting) {
  const pairing = await readPairing();
  if (pairing?.member !== waiting.member) return { state: "unpaired" };
  const answer = await sendMoment(pairing, waiting.moment, waiting.key);
  if (answer.state === "done") await discard(waiting.key);
  if (answer.state === "refused") await store({ ...waiting, refusal: answer.reason });
  return answer;
}

async function showCount() {
  const { length } = await listWaiting();
  await chrome.action.setBadgeText({ text: length > 0 ? String(length) : "" });
}
