// Opens a ChatGPT or Claude export on the member's own device. It makes no request: the only way out is pack(),
// whose result holds the chosen conversations and their images, and nothing else from the export.

import { records } from "./json-records.js";
import { isZip, readZip, writeZip } from "./zip.js";

const neverOpened = /(^|\/)(__macosx\/|financial\/|user profile\/|\._|light_metadata[^/]*$)/i;
const chatFile = /^conversations([-_ ]?\(?\d+\)?| copy)?\.json$/i;
const uploadedFile = /^file[-_]/;
const titleLength = 200;

const baseName = (entry) => entry.path.slice(entry.path.lastIndexOf("/") + 1);
const isInnerZip = (entry) => /\.zip$/i.test(entry.path) && !uploadedFile.test(baseName(entry));

async function entriesOf(file) {
  if (!(await isZip(file))) return [{ path: "conversations.json", size: file.size, stream: () => file.stream() }];
  const outer = (await readZip(file)).filter((entry) => !neverOpened.test(entry.path));
  const inner = [];
  for (const entry of outer.filter(isInnerZip)) inner.push(await readZip(await entry.blob()));
  return [outer, ...inner].flat().filter((entry) => !neverOpened.test(entry.path));
}

// conversationsIn yields the same sequence every time, so a position in it names a conversation.
async function* conversationsIn(entries, onProgress) {
  const files = entries.filter((entry) => chatFile.test(baseName(entry))).sort((a, b) => a.path.localeCompare(b.path));
  const total = files.reduce((sum, entry) => sum + entry.size, 0);
  let done = 0;
  for (const entry of files) {
    for await (const record of records(await entry.stream(), (bytes) => onProgress((done += bytes), total))) {
      const wrapper = Array.isArray(record?.conversations) && !record.mapping && !record.chat_messages;
      yield* wrapper ? record.conversations : [record];
    }
  }
}

const listOf = (value) => (Array.isArray(value) ? value : []);
const isWords = (value) => typeof value === "string" && value.trim() !== "";
const gptMessages = (chat) => Object.values(chat.mapping ?? {}).map((node) => node?.message);

// describe gives what the list shows of a conversation, or null if there is nothing in it.
function describe(chat) {
  let system, title, started, texts;
  if (chat?.mapping) {
    [system, title, started] = ["ChatGPT", chat.title, new Date((chat.create_time || NaN) * 1000)];
    texts = gptMessages(chat)
      .filter((message) => ["user", "assistant"].includes(message?.author?.role))
      .filter((message) => !message.metadata?.is_visually_hidden_from_conversation && (message.recipient ?? "all") === "all")
      .flatMap((message) => listOf(message.content?.parts).map((part) => part?.text ?? part));
  } else if (chat?.chat_messages) {
    [system, title, started] = ["Claude", chat.name, new Date(chat.created_at ?? NaN)];
    texts = listOf(chat.chat_messages).flatMap((message) => [...listOf(message?.content).map((block) => block?.text), message?.text]);
  }
  const opening = texts?.find(isWords);
  if (!opening && !(system && imageIds(chat).length)) return null;
  // Spreading copies the characters. A slice would keep the whole conversation's text alive.
  const shown = [...(isWords(title) ? title : (opening ?? system)).slice(0, titleLength)].join("");
  return { system, title: shown, started: Number.isNaN(started.getTime()) ? null : started };
}

function imageIds(chat) {
  return gptMessages(chat)
    .flatMap((message) => listOf(message?.content?.parts))
    .filter((part) => part?.content_type === "image_asset_pointer" && isWords(part.asset_pointer))
    .map((part) => part.asset_pointer.split("://").at(-1));
}

function findImage(entries, id) {
  if (!uploadedFile.test(id)) return undefined;
  return entries.find((entry) => {
    const name = baseName(entry);
    return name === id || name.startsWith(`${id}.`) || name.startsWith(`${id}-`);
  });
}

/**
 * Reads an export through once, and returns {conversations, skipped, pack}.
 * Each conversation is {position, system, title, started}. pack(positions) gives a zip that the server can import.
 * It rejects when the file is damaged, and lists nothing when the file is in another format.
 */
export async function openExport(file, onProgress = () => {}) {
  const entries = await entriesOf(file);
  const conversations = [];
  let count = 0;
  for await (const chat of conversationsIn(entries, onProgress)) {
    const description = describe(chat);
    if (description) conversations.push({ position: count, ...description });
    count++;
  }

  async function pack(positions) {
    const wanted = new Set(positions);
    const chosen = [];
    const files = new Map();
    let position = 0;
    for await (const chat of conversationsIn(entries, onProgress)) {
      if (!wanted.delete(position++)) continue;
      chosen.push(JSON.stringify({ ...chat, account: undefined }), "\n");
      for (const image of imageIds(chat).map((id) => findImage(entries, id))) {
        if (image) files.set(baseName(image), await image.blob());
      }
      if (wanted.size === 0) break;
    }
    return writeZip(files.set("conversations.json", new Blob(chosen)));
  }

  return { conversations, skipped: count - conversations.length, pack };
}
