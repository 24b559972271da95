// Shows a reply as it is written, and announces it once, when it has ended.

import { parsePage, showPage } from "./fetched-page.js";

const announcer = document.createElement("p");
announcer.className = "visually-hidden";
announcer.role = "status";
announcer.dataset.announcer = "";
document.body.append(announcer);

async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; (chunk = (await reader.read()).value); ) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

const fetchPage = async (path) => parsePage(await (await fetch(path)).text());
const lastTurn = (page) => [...page.querySelectorAll("[data-turn]")].at(-1);
const newest = (page) => lastTurn(page)?.id ?? page.querySelector(".item-title a")?.getAttribute("href");

// The server keeps a stopped reply once it notices that nobody is reading, which takes a moment.
async function placeOfStopped(form) {
  const path = new URL(form.action).pathname.replace(/\/turns$/, "");
  for (let tries = 0; tries < 25; tries++) {
    const found = newest(await fetchPage(path));
    if (found !== newest(document)) return found.startsWith("/") ? found : path;
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  throw new Error("the stopped reply was not kept");
}

async function showReply(path, again) {
  showPage(await fetchPage(path));
  history.replaceState(null, "", path);
  const turn = again ? document.querySelector(`#${again.id} .two-replies > :last-child`) : lastTurn(document);
  announcer.textContent = [...turn.querySelectorAll(":is(.turn-body, :scope) > .verbatim, .badge, .notice")].map((part) => part.textContent).join(" ");
  (again ? turn.closest("[data-turn]") : document.querySelector("[data-chat] textarea"))?.focus({ preventScroll: true });
  turn.scrollIntoView({ block: "start" });
}

// Gives the reason, if there is no reply to show. `again` is the turn that is being asked for without guidance, if any.
async function send(form, exchange, again, reasons) {
  const [said, reply] = exchange.querySelectorAll(".verbatim");
  const stop = exchange.querySelector("button");
  const stopper = new AbortController();
  // Stop can appear just where Send was, under the second half of a double tap.
  stop.addEventListener("click", (click) => click.detail > 1 || stopper.abort());
  if (again) said.closest(".turn").remove();
  else said.textContent = form.elements.text.value;
  stop.scrollIntoView({ block: "nearest" });

  let last = {};
  try {
    const response = await fetch(form.action, {
      method: "POST",
      headers: { Accept: form.dataset.chat },
      body: new URLSearchParams(new FormData(form)),
      signal: stopper.signal,
    });
    if (!response.ok) return showPage(parsePage(await response.text()));
    for await (last of events(response)) {
      if (!last.text) continue;
      exchange.querySelector("[data-waiting]").hidden = true;
      reply.append(last.text);
    }
  } catch (failure) {
    if (!stopper.signal.aborted) throw failure;
    if (!reply.textContent) return again ? "" : reasons.stopped;
    if (again) return void stop.remove(); // The server keeps these words, so they stay in view.
  }
  return last.problem ?? showReply(last.path ?? (await placeOfStopped(form)), again);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.chat) return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  const [exchange, problem] = document.querySelector("[data-exchange]").content.cloneNode(true).children;
  const again = form.closest("[data-turn]");
  const place = (element) => (again ? again.append(element) : form.before(element));
  document.querySelector("[data-unanswered]")?.remove();
  place(exchange);
  form.ariaBusy = "true";
  const reason = await send(form, exchange, again, problem.dataset).catch(() => problem.dataset.broken);
  form.ariaBusy = exchange.ariaBusy = "false";
  if (reason === undefined) return;
  exchange.remove();
  (form.elements.text ?? form.querySelector("button")).focus();
  problem.textContent = reason;
  if (reason === problem.dataset.stopped) problem.className = "hint";
  if (reason) place(problem);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.closest("[data-chat]")?.requestSubmit();
});
