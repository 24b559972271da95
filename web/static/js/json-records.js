// Cuts a stream of JSON into its top-level objects, so that an export of any size is read one conversation at a time.

const longestRecord = 24 << 20;

function encodingOf([first, second]) {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return "utf-8";
}

async function* texts(stream, onBytes) {
  const reader = stream.getReader();
  let decoder;
  try {
    for (let chunk; (chunk = (await reader.read()).value); ) {
      decoder ??= new TextDecoder(encodingOf(chunk), { fatal: true });
      onBytes(chunk.length);
      yield decoder.decode(chunk, { stream: true });
    }
  } finally {
    await reader.cancel();
  }
}

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Yields each object of an array, of a file with one a line, or the only one. It yields null for one that is damaged. */
export async function* records(stream, onBytes) {
  let record = "";
  let depth = 0;
  let inString = false;
  let escaped = false;
  for await (const text of texts(stream, onBytes)) {
    let start = 0;
    for (let i = 0; i < text.length; i++) {
      const c = text[i];
      if (escaped) {
        escaped = false;
      } else if (inString) {
        escaped = c === "\\";
        inString = c !== '"' && c !== "\n"; // No string holds a line break, so a stray quote spoils only its line.
      } else if (c === '"') {
        inString = true;
      } else if (c === "{") {
        if (depth++ === 0) start = i;
      } else if (c === "}" && depth > 0 && --depth === 0) {
        yield record.length > longestRecord ? null : parse(record + text.slice(start, i + 1));
        record = "";
      }
    }
    if (depth > 0 && record.length <= longestRecord) record += text.slice(start);
  }
  if (depth > 0) yield null;
}
