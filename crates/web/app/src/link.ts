// A value in a link: `1.` and then its JSON, deflated with a checksum, in URL-safe Base64.

const VERSION = "1";

/** The most that a link may unpack to, in bytes. */
export const MOST_BYTES = 1 << 20;

export class BadLink extends Error {
  constructor(readonly fault: "damaged" | "newer" | "large") {
    super(`the link is ${fault}`);
  }
}

export async function pack(value: unknown): Promise<string> {
  const json = new Blob([JSON.stringify(value)]);
  if (json.size > MOST_BYTES) throw new BadLink("large");
  const bytes = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The value is a stranger's: check its shape before using it. */
export async function unpack(packed: string): Promise<unknown> {
  // A chat program may take the full stop or the bracket after a link for a part of it.
  const [, version, base64 = ""] = /^(\d+)\.([\w-]*)/.exec(packed) ?? [];
  if (version !== VERSION) throw new BadLink(Number(version) > Number(VERSION) ? "newer" : "damaged");
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new BadLink("large");
      output.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(json.pipeThrough(limit)).json();
  } catch {
    throw new BadLink(size > MOST_BYTES ? "large" : "damaged");
  }
}
