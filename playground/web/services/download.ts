import { Decompress } from "fzstd";

/** Fetches, unpacks and compiles a module, all as it arrives. `progress` gets the fraction that has arrived. */
export async function downloadModule(
  assets: ServiceAssets,
  progress: (fraction: number) => void,
): Promise<WebAssembly.Module> {
  const response = await fetchAsset(assets.module);
  let received = 0;
  const zstd = new Decompress();
  const unpacker = new TransformStream<Uint8Array, Uint8Array>({
    start(controller) {
      zstd.ondata = (bytes) => controller.enqueue(bytes);
    },
    transform(chunk) {
      received += chunk.length;
      progress(received / assets.moduleBytes);
      zstd.push(chunk);
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body?.pipeThrough(unpacker), { headers }));
}

export async function fetchAsset(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${address}`);
  return response;
}
