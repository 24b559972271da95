// Opens an export on the member's own device. It makes no request: the only way out is pack(),
// whose result holds the chosen conversations and their images, and nothing else from the export.

import { describe, imageIds } from "./export-formats.js";
import { records } from "./json-records.js";
import { isZip, readZip, writeZip } from "./zip.js";

const neverOpened = /(^|\/)(__macosx\/|financial\/|user profile\/|\._|light_metadata[^/]*$)/i;
const chatFile = /^conversations([-_ ]?\(?\d+\)?| copy)?\.json$/i;
const uploadedFile = /^file[-_]/;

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

function findImage(entries, id) {
  if (!uploadedFile.test(id)) return undefined;
  return entries.find((entry) => {
    const name = baseName(entry);
    return name === id || name.startsWith(`${id}.`) || name.startsWith(`${id}-`);
  });
}

/**
 * Reads an export through once, and returns {conversations, skipped, pack}.
 * Each conversation is its Description and position; so is each skipped record. pack(positions) gives a zip that the server can import.
 * It rejects when the file is damaged, and lists nothing when the file is in another format.
 */
export async function openExport(file, onProgress = () => {}) {
  const entries = await entriesOf(file);
  const conversations = [];
  const skipped = [];
  let count = 0;
  for await (const chat of conversationsIn(entries, onProgress)) {
    const description = { position: count++, ...describe(chat) };
    (description.skipped ? skipped : conversations).push(description);
  }

  async function pack(positions) {
    const wanted = new Set(positions);
    const chosen = [];
    const files = new Map();
    let position = 0;
    for await (const chat of conversationsIn(entries, onProgress)) {
      if (!wanted.delete(position++)) continue;
      chosen.push(JSON.stringify({ ...chat, account: undefined, user_id: undefined }), "\n");
      for (const image of imageIds(chat).map((id) => findImage(entries, id))) {
        if (image) files.set(baseName(image), await image.blob());
      }
      if (wanted.size === 0) break;
    }
    return writeZip(files.set("conversations.json", new Blob(chosen)));
  }

  return { conversations, skipped, pack };
}
