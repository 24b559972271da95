// Takes the token from the pairing page, and sends what waits while the popup is closed.

/** @import { Pairing } from "./instance.js" */

import { origin, pairingPage } from "./instance.js";
import { deliverAll } from "./outbox.js";

chrome.runtime.onInstalled.addListener(({ reason }) => {
  if (reason === "install") chrome.tabs.create({ url: `${pairingPage}#connect` });
  else deliverAll();
});
chrome.runtime.onStartup.addListener(deliverAll);
chrome.alarms.onAlarm.addListener(deliverAll);

chrome.runtime.onMessage.addListener((/** @type {Pairing} */ pairing, sender, answer) => {
  // Firefox's patterns name no port, so there the script also runs on the host's other sites.
  if (!sender.url?.startsWith(`${origin}/`)) return false;
  chrome.storage.local.set({ pairing }).then(() => answer(true)).then(deliverAll);
  return true;
});
