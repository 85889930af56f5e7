// Runs the library away from the page, which therefore never freezes. Its first message is the
// compiled WebAssembly, and each later one is a request.

import { Foglio, initSync } from "../../build/foglio";
import type { WorkerRequest, WorkerResponse } from "./messages";
import type { Refused } from "./replies";

function respond(response: WorkerResponse): void {
  postMessage(response);
}

function start(module: WebAssembly.Module): Foglio {
  initSync({ module });
  const now = new Date();
  const seconds = (now.getHours() * 60 + now.getMinutes()) * 60 + now.getSeconds();
  return new Foglio(Math.random() * 2 ** 32, now.getFullYear(), now.getMonth() + 1, now.getDate(), seconds);
}

function answer(foglio: Foglio, { call: [method, ...args], lang }: WorkerRequest): WorkerResponse {
  try {
    foglio.speak(lang);
    return { reply: Reflect.apply(foglio[method], foglio, args) };
  } catch (thrown) {
    // A refusal is plain data. An Error has cut the library off halfway, and it cannot go on.
    return thrown instanceof Error ? { crash: thrown.message } : { refused: thrown as Refused };
  }
}

Object.assign(globalThis, { reportProgress: (progress: number) => respond({ progress }) });

addEventListener(
  "message",
  ({ data: module }: MessageEvent<WebAssembly.Module>) => {
    const foglio = start(module);
    addEventListener("message", ({ data }: MessageEvent<WorkerRequest>) => respond(answer(foglio, data)));
  },
  { once: true },
);
