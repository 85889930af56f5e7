// The ways in which a call gives no reply.

import type { Child } from "../kit/dom";
import { download } from "../kit/files";
import { say } from "../kit/lang";
import { sentence, tell, warn } from "../kit/notices";
import type { Reading, Refused, Saved } from "./replies";

/** The library has said no, and why. */
export class Refusal extends Error {
  constructor(readonly details: Refused) {
    super(details.help ? `${details.message}; ${details.help}` : details.message);
  }
}

/** The worker has broken down on this call. */
export class Crash extends Error {}

/** The user has stopped the work, or an earlier call has crashed. There is nothing more to tell. */
export class Stopped extends Error {}

export function crashed(cause: string): Crash {
  // These are the words of Chromium and Safari, and of Firefox.
  if (/call stack|recursion/i.test(cause)) {
    return new Crash(
      say("a formula is nested too deeply for a browser", "una formula è troppo annidata per un browser"),
    );
  }
  return new Crash(
    say(
      `this browser could not finish the work, perhaps for lack of memory (${cause})`,
      `questo browser non è riuscito a finire il lavoro, forse per mancanza di memoria (${cause})`,
    ),
  );
}

/** The other ways to read the file that would get round a failure. */
export function readingsOf(failure: unknown): Reading[] {
  return failure instanceof Refusal ? failure.details.readings : [];
}

export function messageOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}

/** Tells the user of a failure, after the name of the file that it is about. */
export function report(failure: unknown, file?: string, ...offers: Child[]): void {
  if (failure instanceof Stopped) return;
  warn(file === undefined ? sentence(messageOf(failure)) : `${file}: ${messageOf(failure)}`, ...offers);
}

/** Downloads a file that the library has written, and passes its notes on. */
export function deliver(name: string, [bytes, notes]: Saved): void {
  download(name, bytes);
  const done = say(`Downloaded ${name}.`, `Scaricato ${name}.`);
  if (notes.length === 0) tell(done);
  else warn([done, ...notes.slice(0, 5).map(sentence)].join(" "));
}

/** Any other failure is a fault of the page's own, and belongs in the browser's console too. */
export function isExpected(failure: unknown): boolean {
  return [Refusal, Crash, Stopped].some((kind) => failure instanceof kind);
}
