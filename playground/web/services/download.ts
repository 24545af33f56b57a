/** Fetches and compiles a module. `progress` gets the fraction that has arrived. */
export async function downloadModule(
  assets: ServiceAssets,
  progress: (fraction: number) => void,
): Promise<WebAssembly.Module> {
  const response = await fetchAsset(assets.module);
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      received += chunk.length;
      // `Content-Length` would be that of the compressed file.
      progress(received / assets.moduleBytes);
      controller.enqueue(chunk);
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body?.pipeThrough(counter), { headers }));
}

export async function fetchAsset(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${address}`);
  return response;
}
