// Lets a member choose from an export on their own device. The file itself is sent only from the step named "whole",
// which is offered when the file cannot be opened here, and says what it does.

import { parsePage, showPage } from "./fetched-page.js";
import { openExport } from "./local-export.js";

const form = document.querySelector("[data-import]");
const list = form.querySelector("[data-entries]");
const step = (name) => form.querySelector(`[data-step="${name}"]`);
const mostSkipsListed = 1000;
let opened;
let attempt = 0;

function show(...names) {
  for (const part of form.querySelectorAll("[data-step]")) part.hidden = !names.includes(part.dataset.step);
}

const showList = (...problems) => show("choosing", opened.skipped.length > 0 && "skipped", ...problems);
const progressOf = (name) => (done, total) => (step(name).querySelector("progress").value = done / (total || 1));

function entry({ position, title, system, started }) {
  const label = form.querySelector("[data-entry]").content.firstElementChild.cloneNode(true);
  const [box, name, detail] = label.children;
  box.value = position;
  name.textContent = title;
  detail.textContent = [system, started?.toLocaleDateString(undefined, { dateStyle: "medium" })].filter(Boolean).join(" · ");
  return label;
}

// skip says which record it is, by its place in the file and its title, and why it cannot be chosen.
function skip({ position, title, skipped }) {
  const item = document.createElement("li");
  const why = step("skipped").querySelector("template").content.querySelector(`[data-why="${skipped}"]`).textContent;
  item.append(`${position + 1}. `, Object.assign(document.createElement("bdi"), { textContent: title }), title ? `: ${why}` : why);
  return item;
}

async function open() {
  const [file] = form.elements.file.files;
  const mine = ++attempt;
  opened = undefined;
  if (!file) return show("waiting");
  show("opening");
  const result = await openExport(file, progressOf("opening")).catch(() => undefined);
  if (mine !== attempt) return;
  if (!result?.conversations.length) return show("unreadable", "whole");
  opened = result;
  for (const old of list.querySelectorAll(".entry")) old.remove();
  for (const conversation of opened.conversations.toSorted((a, b) => b.started - a.started)) list.append(entry(conversation));
  step("skipped").querySelector("span").textContent = opened.skipped.length;
  step("skipped").querySelector("ul").replaceChildren(...opened.skipped.slice(0, mostSkipsListed).map(skip));
  showList();
}

// Unlike fetch, XMLHttpRequest reports how much has been sent.
function upload(file, fields) {
  const body = new FormData();
  for (const input of form.querySelectorAll('input[type="hidden"]')) body.append(input.name, input.value);
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  body.append("file", file, "export");
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => progressOf("sending")(loaded, total);
  request.open("POST", form.action);
  request.send(body);
  return new Promise((resolve, reject) => Object.assign(request, { onload: () => resolve(request), onerror: reject }));
}

async function send() {
  const showAgain = opened ? showList : (...problems) => show("whole", ...problems);
  const positions = [...list.querySelectorAll("input:checked")].map((box) => Number(box.value));
  if (step(opened ? "choosing" : "whole").hidden) return;
  if (opened && positions.length === 0) return showList("none");
  show("sending");
  try {
    const answer = await (opened
      ? upload(await opened.pack(positions), { all: true, branches: form.elements.branches.checked })
      : upload(form.elements.file.files[0], {}));
    if (answer.status < 400) return location.assign(answer.responseURL);
    // The refused page has a new form, which this script does not guard. Only its explanation is taken.
    const page = parsePage(answer.responseText);
    const refusal = page.querySelector(".error-summary");
    if (!refusal) return showPage(page);
    document.querySelector(".error-summary")?.remove();
    form.before(refusal);
    refusal.focus();
    showAgain();
  } catch {
    showAgain("broken");
  }
}

form.elements.file.addEventListener("change", open);
list.addEventListener("change", () => showList());
form.elements.q.addEventListener("input", ({ target }) => {
  const words = target.value.trim().toLocaleLowerCase();
  for (const label of list.querySelectorAll(".entry")) {
    label.hidden = !label.querySelector("input").checked && !label.querySelector("bdi").textContent.toLocaleLowerCase().includes(words);
  }
});
form.elements.q.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  send();
});
open();
