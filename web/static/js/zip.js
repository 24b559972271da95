// Reads and writes just enough of the zip format to take a few conversations out of an export, without holding it in memory.

const signatures = { local: 0x04034b50, entry: 0x02014b50, end: 0x06054b50, locator: 0x07064b50 };
const endLength = 22;
const longestComment = 0xffff;
const inZip64 = 0xffffffff;
const stored = 0;
const deflated = 8;

async function view(blob, start, length) {
  return new DataView(await blob.slice(start, start + length).arrayBuffer());
}

export async function isZip(blob) {
  return blob.size >= endLength && (await view(blob, 0, 4)).getUint32(0, true) === signatures.local;
}

async function findDirectory(blob) {
  const start = Math.max(0, blob.size - endLength - longestComment);
  const tail = await view(blob, start, blob.size);
  let end = tail.byteLength - endLength;
  while (tail.getUint32(end, true) !== signatures.end) end--; // Throws a RangeError on a zip that was cut off.
  if (end >= 20 && tail.getUint32(end - 20, true) === signatures.locator) {
    const end64 = await view(blob, Number(tail.getBigUint64(end - 12, true)), 56);
    return view(blob, Number(end64.getBigUint64(48, true)), Number(end64.getBigUint64(40, true)));
  }
  return view(blob, tail.getUint32(end + 16, true), tail.getUint32(end + 12, true));
}

// widen replaces each figure that did not fit in 32 bits with the one in the entry's zip64 field.
function widen(figures, directory, start, end) {
  for (let at = start; at + 4 <= end; at += 4 + directory.getUint16(at + 2, true)) {
    if (directory.getUint16(at, true) !== 1) continue;
    let next = at - 4;
    return figures.map((figure) => (figure === inZip64 ? Number(directory.getBigUint64((next += 8), true)) : figure));
  }
  return figures;
}

/** Lists a zip's files as {path, size, stream(), blob()}. Nothing is inflated until it is asked for. */
export async function readZip(blob) {
  const directory = await findDirectory(blob);
  const entries = [];
  for (let at = 0; at < directory.byteLength && directory.getUint32(at, true) === signatures.entry; ) {
    const [nameLength, extraLength, commentLength] = [28, 30, 32].map((field) => directory.getUint16(at + field, true));
    const extra = at + 46 + nameLength;
    const narrow = [24, 20, 42].map((field) => directory.getUint32(at + field, true));
    const [size, packedSize, offset] = widen(narrow, directory, extra, extra + extraLength);
    const method = directory.getUint16(at + 10, true);
    const packed = async () => {
      if (method !== stored && method !== deflated) throw new TypeError(`zip method ${method}`);
      const header = await view(blob, offset, 30);
      const start = offset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
      return blob.slice(start, start + packedSize);
    };
    const stream = async () => {
      const bytes = (await packed()).stream();
      return method === stored ? bytes : bytes.pipeThrough(new DecompressionStream("deflate-raw"));
    };
    entries.push({
      path: new TextDecoder().decode(new Uint8Array(directory.buffer, at + 46, nameLength)).replaceAll("\\", "/"),
      size,
      stream,
      blob: async () => (method === stored ? packed() : new Response(await stream()).blob()),
    });
    at = extra + extraLength + commentLength;
  }
  return entries;
}

const crcTable = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

async function crc32(blob) {
  let crc = ~0;
  const reader = blob.stream().getReader();
  for (let chunk; (chunk = (await reader.read()).value); ) {
    for (const byte of chunk) crc = crcTable[(crc ^ byte) & 0xff] ^ (crc >>> 8);
  }
  return ~crc >>> 0;
}

// A header is little-endian, and every field in it is one or two 16-bit words.
const long = (value) => [value & 0xffff, value >>> 16];
const header = (...words) => Uint8Array.from(words.flat().flatMap((word) => [word & 0xff, word >>> 8]));

/** Packs a map of names to blobs, uncompressed and undated. */
export async function writeZip(files) {
  const version = 20;
  const utf8Names = 0x800;
  const body = [];
  const directory = [];
  let offset = 0;
  for (const [path, blob] of files) {
    const name = new TextEncoder().encode(path);
    const shared = [version, utf8Names, stored, 0, 0, long(await crc32(blob)), long(blob.size), long(blob.size), name.length, 0];
    body.push(header(long(signatures.local), ...shared), name, blob);
    directory.push(header(long(signatures.entry), version, ...shared, 0, 0, 0, long(0), long(offset)), name);
    offset += 30 + name.length + blob.size;
  }
  const listing = new Blob(directory);
  const end = header(long(signatures.end), 0, 0, files.size, files.size, long(listing.size), long(offset), 0);
  return new Blob([...body, listing, end], { type: "application/zip" });
}
