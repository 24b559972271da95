// Redraws a running drive's charts as reports arrive, until the reader turns that off.

const interval = 15_000;
const toggle = document.querySelector("[data-live-switch]");
const charts = document.querySelector("[data-live]");
let drawn = charts.textContent;

// Replacing what someone is reading or working in would lose their place.
const inUse = () => charts.contains(document.activeElement) || charts.querySelector("details[open]");

async function refresh() {
  if (!toggle.checked || document.hidden || inUse()) return;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("[data-live]");
  if (!fresh || fresh.textContent === drawn) return;
  drawn = fresh.textContent;
  charts.replaceChildren(...fresh.childNodes);
}

toggle.closest("label").hidden = false;
toggle.addEventListener("change", refresh);
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, interval);
