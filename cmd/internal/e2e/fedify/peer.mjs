// One account on a Fedify server, on loopback. Each line of standard input is a command in JSON, and is
// answered by one line of standard output. The server ends when its input does.
import http from "node:http";
import https from "node:https";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { createFederation, generateCryptoKeyPair, MemoryKvStore } from "@fedify/fedify";
import * as as from "@fedify/vocab";

const { FIRST_KNOCK, TLS_CERT, TLS_KEY } = process.env;
const identifier = "visitor";
const received = [];
const sent = [];

const networkFetch = globalThis.fetch;
globalThis.fetch = async (input, init) => {
  const request = new Request(input, init);
  if (new URL(request.url).hostname !== "127.0.0.1") throw new Error(`not loopback: ${request.url}`);
  const response = await networkFetch(request);
  if (request.method === "POST") {
    sent.push({ scheme: request.headers.has("signature-input") ? "rfc9421" : "draft-cavage-http-signatures-12", status: response.status });
  }
  return response;
};

const keyPair = await generateCryptoKeyPair("RSASSA-PKCS1-v1_5");
const federation = createFederation({ kv: new MemoryKvStore(), allowPrivateAddress: true, firstKnock: FIRST_KNOCK });
federation
  .setActorDispatcher("/users/{identifier}", async (ctx) => new as.Person({
    id: ctx.getActorUri(identifier),
    preferredUsername: identifier,
    name: "A visitor",
    inbox: ctx.getInboxUri(identifier),
    endpoints: new as.Endpoints({ sharedInbox: ctx.getInboxUri() }),
    publicKey: (await ctx.getActorKeyPairs(identifier))[0].cryptographicKey,
  }))
  .setKeyPairsDispatcher(() => [keyPair]);

// Fedify calls a listener only once it has verified the request's signature.
federation.setInboxListeners("/users/{identifier}/inbox", "/inbox").on(as.Activity, async (_, activity) => {
  received.push(await describe(activity));
});

async function describe(object) {
  if (object == null) return null;
  const described = {
    type: object.constructor.typeId.hash.slice(1),
    id: object.id?.href,
    name: object.name?.toString(),
    summary: object.summary?.toString(),
    content: object.content?.toString(),
    updated: object.updated?.toString(),
  };
  if (object instanceof as.Activity) {
    const inner = await object.getObject({ suppressError: true, crossOrigin: object instanceof as.Accept ? "trust" : "ignore" });
    described.actor = object.actorId?.href;
    described.object = (await describe(inner)) ?? { id: object.objectId?.href };
  }
  return described;
}

const handle = async (incoming, outgoing) => {
  const body = ["GET", "HEAD"].includes(incoming.method) ? undefined : await buffer(incoming);
  const request = new Request(origin + incoming.url, { method: incoming.method, headers: incoming.headers, body });
  const response = await federation.fetch(request, {});
  outgoing.writeHead(response.status, Object.fromEntries(response.headers));
  outgoing.end(Buffer.from(await response.arrayBuffer()));
};
const server = TLS_CERT ? https.createServer({ cert: TLS_CERT, key: TLS_KEY }, handle) : http.createServer(handle);
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `${TLS_CERT ? "https" : "http"}://127.0.0.1:${server.address().port}`;
const ctx = federation.createContext(new URL(origin));
const actor = ctx.getActorUri(identifier);

const newID = () => new URL(`/objects/${crypto.randomUUID()}`, origin);
const follows = new Map();
const replies = new Map();

async function lookup(name) {
  const found = await ctx.lookupObject(name, { documentLoader: await ctx.getDocumentLoader({ identifier }) });
  if (found == null) throw new Error(`not found: ${name}`);
  return found;
}

async function send(recipient, Type, object) {
  const activity = new Type({ id: newID(), actor, object });
  await ctx.sendActivity({ identifier }, recipient, activity);
  return activity;
}

const commands = {
  lookup: async ({ target }) => describe(await lookup(target)),
  received: () => received,
  sent: () => sent,
  async follow({ target }) {
    const group = await lookup(target);
    follows.set(target, await send(group, as.Follow, group.id));
  },
  async unfollow({ target }) {
    await send(await lookup(target), as.Undo, follows.get(target));
  },
  async reply({ target, content }) {
    const parent = await lookup(target);
    const author = await parent.getAttribution();
    const note = new as.Note({ id: newID(), attribution: actor, replyTarget: parent.id, to: as.PUBLIC_COLLECTION, cc: author.id, content });
    replies.set(note.id.href, { note, author });
    await send(author, as.Create, note);
    return note.id.href;
  },
  async edit({ target, content }) {
    const { note, author } = replies.get(target);
    await send(author, as.Update, note.clone({ content }));
  },
  async delete({ target }) {
    const { note, author } = replies.get(target);
    await send(author, as.Delete, new as.Tombstone({ id: note.id }));
  },
};

console.log(JSON.stringify({ result: actor.href }));
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  try {
    console.log(JSON.stringify({ result: await commands[request.command](request) }));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
}
process.exit();
