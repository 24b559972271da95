// Keeps the report form as a draft on the server while it is typed, so that a closed tab loses nothing.

const pause = 1500;
const form = document.querySelector("form[data-autosave]");
const status = form.querySelector("[data-saved]");
let timer;
let saving = Promise.resolve();
let inFlight = 0;

function say(text) {
  // A screen reader announces each change, so say nothing twice.
  if (status.textContent !== text) status.textContent = text;
}

async function suggest() {
  const box = document.getElementById("similar");
  const response = await fetch(`${form.dataset.autosave}/${form.elements.draft.value}/similar`);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").body;
  const ticks = (root, selector) => [...root.querySelectorAll(selector)].map((input) => input.value).sort().join();
  // Leave the boxes alone unless they would differ, and never undo a tick that is newer than the draft.
  if (!response.ok || ticks(fresh, "input") === ticks(box, "input") || ticks(fresh, ":checked") !== ticks(box, ":checked")) return;
  box.replaceChildren(...fresh.childNodes);
}

async function save() {
  try {
    const response = await fetch(form.dataset.autosave, { method: "POST", body: new URLSearchParams(new FormData(form)) });
    if (!response.ok) throw new Error(response.statusText);
    form.elements.draft.value = await response.text();
    form.elements._seen.value = response.headers.get("X-Stamp");
    history.replaceState(null, "", `?draft=${form.elements.draft.value}`);
    say(status.dataset.saved);
    suggest().catch(() => {}); // The button does the same, so a failure needs no word.
  } catch {
    say(status.dataset.unsaved);
  } finally {
    inFlight--;
  }
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(() => {
    inFlight++;
    saving = saving.then(save);
  }, pause);
});

// Filing waits for a save that is under way, which would otherwise leave its draft behind.
form.addEventListener("submit", async (event) => {
  clearTimeout(timer);
  if (inFlight === 0) return;
  event.preventDefault();
  await saving;
  form.requestSubmit(event.submitter);
});

// Enter in a one-line field would press the form's first button, which only adds evidence.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing && event.target.matches("input[type=text]")) event.preventDefault();
});
