// What the page has to tell outside any part: a note, a failure, and that it is at work.

import { type Child, button, element, fill } from "./dom";
import { icon } from "./icons";
import { say } from "./lang";

const note = element("div", { role: "status" });
const work = element("div", { role: "status" });
export const notices = element("div", "notices", note, work);

let fading = 0;

export function dismiss(): void {
  clearTimeout(fading);
  fill(note);
}

function show(kind: "done" | "failure", ...content: Child[]): void {
  dismiss();
  const close = button(say("Close", "Chiudi"), dismiss, "close", "quiet bare");
  fill(
    note,
    element(
      "div",
      `notice ${kind}`,
      icon(kind === "done" ? "right" : "warning"),
      element("div", {}, ...content),
      close,
    ),
  );
}

/** Says that something was done. It goes away by itself. */
export function tell(words: string): void {
  show("done", words);
  fading = window.setTimeout(dismiss, 6000);
}

/** Says what went wrong or needs care, until it is closed. */
export function warn(...content: Child[]): void {
  show("failure", ...content);
}

/** The library's messages are made to follow a file's or a cell's name. This one stands alone. */
export function sentence(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1) + (/[.!?]$/.test(words) ? "" : ".");
}

/** The bar of some long work, with its button to stop it. */
export class WorkBar {
  private readonly label = element("span");
  private readonly bar = element("progress");
  private readonly box = element("div", "notice working");

  constructor(private readonly stop: () => void) {}

  /** Without a `share` of it that is done, the bar only shows that the work goes on. */
  describe(words: string, share?: number): void {
    if (this.label.textContent !== words) this.label.textContent = words;
    this.bar.ariaLabel = words;
    if (share === undefined) this.bar.removeAttribute("value");
    else this.bar.value = share;
  }

  show(): void {
    if (this.box.isConnected) return;
    work.append(
      fill(this.box, element("div", {}, this.label, this.bar), button(say("Stop", "Ferma"), this.stop)),
    );
  }

  hide(): void {
    this.box.remove();
  }
}
