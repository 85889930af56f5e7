// What passes between the page and a worker.

import type { Foglio } from "../../build/foglio";
import type { Lang } from "../kit/lang";
import type { Refused, Replies } from "./replies";

export type Method = keyof Replies;
export type Call<M extends Method = Method> = { [Own in M]: [Own, ...Parameters<Foglio[Own]>] }[M];

export interface WorkerRequest {
  call: Call;
  lang: Lang;
}

/** A worker answers its requests in order, each with any progress and then one of the others. */
export type WorkerResponse =
  { progress: number } | { reply: unknown } | { refused: Refused } | { crash: string };
