/** Fetches and compiles a module. */
export async function compile(url: URL): Promise<WebAssembly.Module> {
  // Node's `fetch` reads no files. An import of its file system would trouble bundlers and browsers.
  const files = url.protocol === "file:" && globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files) return WebAssembly.compile(await files.readFile(url));

  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave the status ${response.status}`);
  // Only a server that sends the right type allows streaming.
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}
