// Talks to a worker of the built file directly, as the page does.

import type { JSHandle, Page } from "@playwright/test";

import type { WorkerRequest, WorkerResponse } from "../page/engine/messages";

export type Ask = (request: WorkerRequest) => Promise<WorkerResponse>;

export function startWorker(page: Page): Promise<JSHandle<Ask>> {
  return page.evaluateHandle(async () => {
    const [script, base64] = ["worker", "wasm"].map((id) => document.getElementById(id)?.textContent ?? "");
    const packed = new Blob([Uint8Array.from(atob(base64 ?? ""), (letter) => letter.charCodeAt(0))]);
    const wasm = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
    const worker = new Worker(URL.createObjectURL(new Blob([script ?? ""])));
    worker.postMessage(await WebAssembly.compile(await wasm.arrayBuffer()));
    return (request: WorkerRequest): Promise<WorkerResponse> =>
      new Promise((give) => {
        worker.addEventListener("message", ({ data }) => give(data), { once: true });
        worker.postMessage(request);
      });
  });
}
