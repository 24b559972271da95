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

async function showReply(path) {
  showPage(await fetchPage(path));
  history.replaceState(null, "", path);
  const turn = lastTurn(document);
  announcer.textContent = [...turn.querySelectorAll(".turn-body > .verbatim, .badge")].map((part) => part.textContent).join(" ");
  document.querySelector("[data-chat] textarea")?.focus({ preventScroll: true });
  turn.scrollIntoView({ block: "start" });
}

async function send(form, exchange) {
  const [said, reply] = exchange.querySelectorAll(".verbatim");
  const stop = exchange.querySelector("button");
  const stopper = new AbortController();
  stop.addEventListener("click", () => stopper.abort());
  said.textContent = form.elements.text.value;

  const response = await fetch(form.action, {
    method: "POST",
    headers: { Accept: form.dataset.chat },
    body: new URLSearchParams(new FormData(form)),
    signal: stopper.signal,
  });
  if (!response.ok) return showPage(parsePage(await response.text()));
  stop.hidden = false;
  let path;
  try {
    for await (const event of events(response)) {
      reply.append(event.text ?? "");
      path = event.path;
    }
  } catch (failure) {
    if (!stopper.signal.aborted) throw failure;
  }
  await showReply(path ?? (await placeOfStopped(form)));
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.chat) return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  const exchange = document.querySelector("[data-exchange]").content.firstElementChild.cloneNode(true);
  const problem = form.querySelector("[data-broken]");
  form.before(exchange);
  form.ariaBusy = "true";
  problem.hidden = true;
  try {
    await send(form, exchange);
  } catch {
    exchange.remove();
    form.ariaBusy = "false";
    problem.hidden = false;
    problem.textContent = problem.dataset.broken;
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.closest("[data-chat]")?.requestSubmit();
});
