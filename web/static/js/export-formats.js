// Tells what one record of an export is, for the list from which a member chooses. It changes nothing: a chosen record
// is sent as it is, and the server's reader marks whatever it cannot keep.

/**
 * @typedef {object} Description
 * @property {string} title
 * @property {string} [system]
 * @property {Date} [started]
 * @property {"empty" | "damaged" | "unknown"} [skipped] Why it cannot be chosen.
 */

/**
 * What a format says of a conversation. `words` are its texts in order, and `more` is set where it holds anything else.
 * @typedef {{system: string, title: unknown, started: unknown, words: unknown[], more: boolean}} Reading
 */

const titleLength = 200;

/** @type {(value: unknown) => any[]} */
const listOf = (value) => (Array.isArray(value) ? value : []);

/**
 * @param {unknown} value
 * @returns {value is string}
 */
const isWords = (value) => typeof value === "string" && value.trim() !== "";

/** @type {(chat: any) => any[]} */
const treeMessages = (chat) => Object.values(chat.mapping ?? {}).flatMap((node) => node?.message ?? []);

/** @type {(chat: any) => Reading} */
function chatGPT(chat) {
  const messages = treeMessages(chat).filter((m) => m.author?.role !== "system" && !m.metadata?.is_visually_hidden_from_conversation);
  const spoken = messages.filter((m) => m.author?.role !== "tool" && (m.recipient ?? "all") === "all");
  return {
    system: "ChatGPT",
    title: chat.title,
    started: chat.create_time * 1000,
    words: spoken.flatMap((m) => listOf(m.content?.parts).map((part) => part?.text ?? part)),
    more: messages.some((m) => m.content?.content_type !== "text" || listOf(m.content.parts).some(Boolean) || listOf(m.metadata?.attachments).length),
  };
}

/** @type {(chat: any) => Reading} */
function deepSeek(chat) {
  const fragments = treeMessages(chat).flatMap((m) => listOf(m.fragments));
  const words = fragments.filter((fragment) => fragment?.type === "REQUEST").map((fragment) => fragment.content);
  return { system: "DeepSeek", title: chat.title, started: chat.inserted_at, words, more: fragments.length > 0 };
}

/** @type {(chat: any) => Reading} */
function claude(chat) {
  const messages = listOf(chat.chat_messages);
  const blocks = messages.flatMap((m) => listOf(m?.content));
  const files = messages.flatMap((m) => [m?.attachments, m?.files, m?.files_v2].flatMap(listOf));
  return {
    system: "Claude",
    title: chat.name,
    started: chat.created_at,
    words: messages.flatMap((m) => [...listOf(m?.content).map((block) => block?.text), m?.content, m?.text]),
    more: files.length > 0 || blocks.some((block) => block?.type !== "text"),
  };
}

/** @type {(record: any) => Reading} */
function openWebUI({ chat, title, created_at: created }) {
  const messages = [...listOf(chat.messages), ...Object.values(chat.history?.messages ?? {})];
  return { system: "Open WebUI", title: chat.title ?? title, started: created * 1000, words: messages.map((m) => m?.content), more: messages.length > 0 };
}

/** @type {(chat: any) => Reading} */
function libreChat(chat) {
  const messages = listOf(chat.messagesTree ?? chat.messages);
  return { system: "LibreChat", title: chat.title, started: messages[0]?.createdAt, words: messages.map((m) => m?.text), more: messages.length > 0 };
}

/** @type {(chat: any) => Reading | undefined} */
function read(chat) {
  if (chat.mapping && (chat.inserted_at || treeMessages(chat).some((m) => m.fragments))) return deepSeek(chat);
  if (chat.mapping && treeMessages(chat).every((m) => !m.author) && treeMessages(chat).length > 0) return undefined;
  if (chat.mapping) return chatGPT(chat);
  if (Array.isArray(chat.chat_messages)) return claude(chat);
  if (chat.messagesTree || listOf(chat.messages).some((m) => m?.isCreatedByUser !== undefined)) return libreChat(chat);
  if (chat.chat?.history || chat.chat?.messages) return openWebUI(chat);
  return undefined;
}

// Spreading copies the characters. A slice would keep the whole conversation's text alive.
/** @type {(...candidates: unknown[]) => string} */
const titleFrom = (...candidates) => [...(candidates.find(isWords) ?? "").slice(0, titleLength)].join("");

/**
 * @param {any} chat A parsed record, or null for one that is damaged.
 * @returns {Description}
 */
export function describe(chat) {
  if (!chat) return { title: "", skipped: "damaged" };
  const reading = read(chat);
  if (!reading) return { title: titleFrom(chat.title, chat.name), skipped: "unknown" };
  const opening = reading.words.find(isWords);
  const started = new Date(/** @type {string | number} */ (reading.started || NaN));
  return {
    system: reading.system,
    title: titleFrom(reading.title, opening, reading.system),
    started: Number.isNaN(started.getTime()) ? undefined : started,
    skipped: opening || reading.more ? undefined : "empty",
  };
}

/**
 * The ids of the images in a ChatGPT conversation.
 * @param {any} chat
 * @returns {string[]}
 */
export function imageIds(chat) {
  return treeMessages(chat)
    .flatMap((message) => listOf(message.content?.parts))
    .filter((part) => part?.content_type === "image_asset_pointer" && isWords(part.asset_pointer))
    .map((part) => part.asset_pointer.split("://").at(-1));
}
