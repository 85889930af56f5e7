// The line under the formula bar: completions, a function's arguments, a refusal or a tip.
// It has a place of its own, so that it never covers a cell that is to be clicked.

import type { Typing } from "../engine/replies";
import { type Child, element, fill } from "../kit/dom";
import { icon } from "../kit/icons";
import { say } from "../kit/lang";

/** The library puts code between backticks. */
function withCode(words: string): Child[] {
  return words.split("`").map((part, place) => (place % 2 === 1 ? element("code", {}, part) : part));
}

export class HelpLine {
  private readonly advice = element("div", { id: "formula-help" });
  private readonly refusal = element("div", { class: "refusal", role: "alert" });
  readonly element = element("div", "help-line", this.refusal, this.advice);

  tip(words: string): void {
    fill(this.advice, element("span", "about", words));
  }

  call({ usage: [before, argument, after], about }: NonNullable<Typing["call"]>): void {
    const usage = element("code", "usage", before, argument !== "" && element("mark", {}, argument), after);
    fill(this.advice, usage, " ", element("span", "about", ...withCode(about)));
  }

  completions(all: Typing["completions"], chosen: number, take: (place: number) => void): void {
    const options = all.map(({ word }, place) => {
      const attributes = { role: "option", id: `completion-${place}`, "aria-selected": place === chosen };
      const option = element("span", attributes, word.replace(/\($/, ""));
      option.addEventListener("mousedown", (event) => event.preventDefault());
      option.addEventListener("click", () => take(place));
      return option;
    });
    const attributes = {
      role: "listbox",
      id: "completions",
      "aria-label": say("Completions", "Completamenti"),
    };
    const about = element(
      "span",
      "about",
      element("kbd", {}, "Tab"),
      " ",
      ...withCode(all[chosen]?.about ?? ""),
    );
    fill(this.advice, element("div", attributes, ...options), about);
  }

  /** Shows why an edit was not made, in place of any advice. */
  refuse(words: string): void {
    fill(this.refusal, icon("warning"), element("span", {}, ...withCode(words)));
  }

  clearRefusal(): void {
    fill(this.refusal);
  }
}
