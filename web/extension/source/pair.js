// Runs on one page of the instance, the one that answers "Connect this browser", and hands its token to the extension.

(async () => {
  const offer = document.querySelector("[data-extension-token]");
  if (!(offer instanceof HTMLElement)) return;
  const { extensionToken: token, member } = offer.dataset;
  if (!(await chrome.runtime.sendMessage({ token, member }))) return;
  offer.remove();
  document.getElementById("extension-paired")?.removeAttribute("hidden");
})();
