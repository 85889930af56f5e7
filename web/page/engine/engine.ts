// The page's end of a worker.
//
// WebAssembly cannot be interrupted, and does not survive a full stack or memory. So to stop it, or
// after a crash, the worker is thrown away, and a new one is told again what the old one knew.

import { embedded } from "../kit/dom";
import { bytesOfBase64 } from "../kit/files";
import { type Lang, lang, say } from "../kit/lang";
import { WorkBar } from "../kit/notices";
import type { Call, WorkerRequest, WorkerResponse } from "./messages";
import { Refusal, Stopped, crashed } from "./failures";
import type { Replies } from "./replies";

/** Work that takes longer than so many milliseconds shows its bar. */
const BAR_DELAY = 500;

/** A call to make again in a new worker. Without a language it is made in the page's. */
export interface Remembered {
  call: Call;
  lang?: Lang;
}

interface Waiting {
  give: (reply: unknown) => void;
  fail: (failure: Error) => void;
}

const script = URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));
let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const packed = new Blob([bytesOfBase64(embedded("wasm"))]).stream();
  const unpacked = new Response(packed.pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}

export class Engine {
  private worker?: Promise<Worker>;
  private waiting: Waiting[] = [];
  private readonly bar = new WorkBar(() => this.stop());
  private timer = 0;
  /** What the bar says, and what share of the whole work a share of the present call is. */
  private job?: { words: string; share?: (own: number) => number };
  private spoken = lang;

  /** `memory` gives the calls that bring a new worker to where the last one was. */
  constructor(private readonly memory: () => Remembered[] = () => []) {}

  ask<Own extends Call>(...call: Own): Promise<Replies[Own[0]]> {
    if (!this.worker) {
      this.worker = this.start();
      // If one of these fails, the calls that rest on it tell the user so.
      for (const old of this.memory()) this.send({ lang, ...old }).catch(() => {});
    }
    return this.send({ call, lang }) as Promise<Replies[Own[0]]>;
  }

  /** A generated workbook is worded in one language, so after a change of language a new worker makes it anew. */
  followLang(): this {
    if (this.spoken !== lang) this.stop();
    this.spoken = lang;
    return this;
  }

  /** Names the work under way, until the engine is next idle. */
  describe(words: string, share?: (own: number) => number): void {
    this.job = { words, share };
    this.bar.describe(words, share?.(0));
  }

  /** Gives up the calls that wait. The next one starts from what is remembered. */
  stop(): void {
    void this.worker?.then((worker) => worker.terminate());
    this.worker = undefined;
    for (const { fail } of this.waiting.splice(0)) fail(new Stopped());
    this.becomeIdle();
  }

  private async start(): Promise<Worker> {
    const module = await (compiled ??= compile());
    const worker = new Worker(script);
    // What a worker says after it was stopped is not heard.
    const own = this.worker;
    const hear = (response: WorkerResponse): unknown => this.worker === own && this.hear(response);
    worker.addEventListener("message", (event: MessageEvent<WorkerResponse>) => hear(event.data));
    worker.addEventListener("error", (event) => hear({ crash: event.message }));
    worker.postMessage(module);
    return worker;
  }

  private send(request: WorkerRequest): Promise<unknown> {
    if (this.waiting.length === 0) {
      clearTimeout(this.timer);
      if (!this.job) this.describe(say("Calculating…", "Calcolo in corso…"));
      this.timer = window.setTimeout(() => this.bar.show(), BAR_DELAY);
    }
    this.worker?.then(
      (worker) => worker.postMessage(request),
      (error: Error) => this.hear({ crash: error.message }),
    );
    return new Promise((give, fail) => this.waiting.push({ give, fail }));
  }

  private hear(response: WorkerResponse): void {
    if ("progress" in response) {
      if (this.job) this.bar.describe(this.job.words, this.job.share?.(response.progress));
      return;
    }
    const waiting = this.waiting.shift();
    if ("crash" in response) {
      waiting?.fail(crashed(response.crash));
      return this.stop();
    }
    if (this.waiting.length === 0) this.becomeIdle();
    if ("reply" in response) waiting?.give(response.reply);
    else waiting?.fail(new Refusal(response.refused));
  }

  /** The bar lingers, so that it does not flicker between the calls of one job. */
  private becomeIdle(): void {
    clearTimeout(this.timer);
    this.job = undefined;
    this.timer = window.setTimeout(() => this.bar.hide(), 150);
  }
}
