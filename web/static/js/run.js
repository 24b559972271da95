// Keeps a run's page up to date, and sets flags without leaving it. The server draws everything: an element with
// data-live is replaced when the server's copy has another value there.

const results = document.querySelector("[data-run]");
const status = document.querySelector("[data-finished]");
const headers = { "X-Fragment": "results" };
// A whole class behind one address must stay within its rate limit, even at the briskest.
const [briskly, slowly] = [1000, 5000];
const pending = () => results.querySelector("[data-pending]") !== null;

// One request at a time, so that an older answer never overwrites a newer one.
let queue = Promise.resolve();

function update(url, options) {
  const updated = queue.then(async () => {
    const response = await fetch(url, { headers, ...options });
    if (!response.ok) throw new Error(response.statusText);
    return show(new DOMParser().parseFromString(await response.text(), "text/html"));
  });
  queue = updated.catch(() => {});
  return updated;
}

function show(fresh) {
  let changed = false;
  for (const next of fresh.querySelectorAll("[data-live]")) {
    const current = document.getElementById(next.id);
    if (!current || current.dataset.live === next.dataset.live) continue;
    const focused = current.contains(document.activeElement);
    current.replaceWith(next);
    if (focused) next.querySelector("button")?.focus();
    changed = true;
  }
  return changed;
}

async function follow() {
  for (let wait = briskly; pending(); ) {
    await new Promise((resume) => setTimeout(resume, wait));
    const changed = await update(results.dataset.run).catch(() => false);
    wait = changed ? briskly : Math.min(wait * 1.5, slowly);
  }
  status.textContent = status.dataset.finished;
}

results.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-flag]")) return;
  event.preventDefault();
  update(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) }).catch(() => form.submit());
});

if (pending()) follow();
