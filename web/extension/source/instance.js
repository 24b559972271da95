// All that the extension says to the instance. The manifest lets it reach no other address.

/**
 * @typedef {object} Turn
 * @property {"user" | "assistant"} role
 * @property {string} text
 * @property {string} [model]
 * @property {boolean} [flagged]
 */

/** @typedef {{system?: string, turns?: Turn[], text?: string}} Moment */
/** @typedef {{token: string, member: string}} Pairing */

/**
 * What came of a request. It is worth trying again unless it was refused.
 * @template T
 * @typedef {{state: "done", body: T} | {state: "away"} | {state: "unpaired"} | {state: "refused", reason: string}} Answer
 */

// The instance writes its address into the manifest of each copy that it serves.
export const pairingPage = chrome.runtime.getManifest().homepage_url ?? "";
export const origin = new URL(pairingPage).origin;

const patience = 20_000;

/** @returns {Promise<Pairing | undefined>} */
export async function readPairing() {
  const { pairing } = await chrome.storage.local.get("pairing");
  return /** @type {Pairing | undefined} */ (pairing);
}

/**
 * @param {Pairing} pairing
 * @param {Moment} moment
 * @param {string} key The same for each try, so that an answer that got lost does not save it twice.
 * @returns {Promise<Answer<{url: string}>>}
 */
export function sendMoment(pairing, moment, key) {
  return ask(pairing, "/moments", 201, {
    method: "POST",
    headers: { "Content-Type": "application/json", "Idempotency-Key": key },
    body: JSON.stringify(moment),
  });
}

/**
 * @param {Pairing} pairing
 * @returns {Promise<Answer<{text: string}>>}
 */
export function fetchGuidance(pairing) {
  return ask(pairing, "/me/guidance", 200, {});
}

/**
 * @template T
 * @param {Pairing} pairing
 * @param {string} path
 * @param {number} success
 * @param {{method?: string, headers?: Record<string, string>, body?: string}} request
 * @returns {Promise<Answer<T>>}
 */
async function ask(pairing, path, success, request) {
  try {
    const response = await fetch(`${origin}/api/v1${path}`, {
      ...request,
      headers: { ...request.headers, Authorization: `Bearer ${pairing.token}` },
      credentials: "omit",
      redirect: "error",
      signal: AbortSignal.timeout(patience),
    });
    // The instance answers in JSON, so a proxy's or a hotel's page ends below, as if there were no answer.
    const body = await response.json();
    if (response.status === success) return { state: "done", body };
    if (response.status === 401) {
      if ((await readPairing())?.token === pairing.token) await chrome.storage.local.remove("pairing");
      return { state: "unpaired" };
    }
    if ([400, 403, 413, 422].includes(response.status)) return { state: "refused", reason: body.errors?.[0]?.message ?? body.detail };
    return { state: "away" };
  } catch {
    return { state: "away" };
  }
}
