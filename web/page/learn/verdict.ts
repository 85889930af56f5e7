// The mark of an answer, in words.

import type { Lesson, Mistake, Verdict } from "../engine/replies";
import { type Child, button, element } from "../kit/dom";
import { openStepper } from "../kit/frame";
import { type IconName, icon } from "../kit/icons";
import { lang, say } from "../kit/lang";
import { sentence } from "../kit/notices";

/** What a learner can go on to from a mark. */
export interface Onward {
  next: Lesson | undefined;
  /** Types each text in its cell. */
  tryInputs(inputs: [string, string][]): void;
}

function card(kind: string, picture: IconName, headline: string, ...rest: Child[]): HTMLElement {
  return element(
    "div",
    `verdict ${kind}`,
    icon(picture),
    element("div", {}, element("p", "headline", headline), ...rest),
  );
}

export function verdictCard(verdict: Verdict, onward: Onward): HTMLElement {
  if (verdict.mark === "right") return rightCard(verdict, onward.next);
  const notYet = say("Not yet.", "Non ancora.");
  const checks = verdict.checks.map(([, , check]) => check);
  const looksRight = checks.every((check) => check === "right" || check === "empty");
  // An answer that is only unfinished is no mistake yet.
  if (!verdict.mistake || (looksRight && checks.includes("empty")))
    return card("open", "pen", verdict.sentence || notYet);

  const { mistake } = verdict;
  // If the answer passes on the sheet's present inputs, only the cause tells what is wrong.
  const cause = sentence(mistake.cause ?? say("it fails on other inputs", "con altri dati sbaglia"));
  const headline = looksRight ? `${notYet} ${cause}` : verdict.sentence || notYet;
  const note = (label: string, words: string | null): Child =>
    words !== null &&
    words !== headline &&
    element("p", {}, element("strong", {}, `${label} `), sentence(words));
  return card(
    "wrong",
    "close",
    headline,
    counterexample(mistake),
    !looksRight && note(say("Why:", "Perché:"), mistake.cause),
    note(say("Advice:", "Consiglio:"), mistake.advice),
    ...mistake.slips.map((slip) => note(say("Watch out:", "Attenzione:"), slip)),
    offers(mistake, onward),
  );
}

function rightCard({ trials, isExhaustive }: Verdict, next: Lesson | undefined): HTMLElement {
  const count = trials.toLocaleString(lang);
  const tried = isExhaustive
    ? say(`It works on all ${count} possible inputs.`, `Funziona in tutti i ${count} casi possibili.`)
    : say(
        `It works on each of the ${count} inputs that were tried.`,
        `Funziona in tutti i ${count} casi provati.`,
      );
  const label = next ? say("Next lesson", "Prossima lezione") : say("All lessons", "Tutte le lezioni");
  const link = element(
    "a",
    { class: "button primary", href: next ? `#learn/${next.id}` : "#learn" },
    label,
    icon("next"),
  );
  return card(
    "right",
    "right",
    say("Right!", "Giusto!"),
    element("div", "row", element("p", {}, tried), link),
  );
}

function counterexample({ review }: Mistake): Child {
  if (!review?.values) return null;
  const [got, expected] = review.values.map((value) => element("code", {}, value));
  const inputs = review.inputs.flatMap(([cell, text]) => [
    element(
      "span",
      "input",
      element("small", {}, `${cell} = `),
      text || element("em", {}, say("empty", "vuota")),
    ),
    " ",
  ]);
  const outcome = [
    say(`your ${review.cell} gives `, `la tua ${review.cell} dà `),
    got,
    say(", and should give ", ", e dovrebbe dare "),
    expected,
    ".",
  ];
  return element(
    "p",
    "counterexample",
    say("With ", "Con "),
    ...inputs,
    element("span", "outcome", ...outcome),
  );
}

function offers({ review }: Mistake, onward: Onward): Child {
  if (!review?.values) return null;
  const title = say("Your formula on those inputs", "La tua formula con quei dati");
  const { steps } = review;
  return element(
    "div",
    "row",
    button(
      say("Put them in the yellow cells", "Mettili nelle celle gialle"),
      () => onward.tryInputs(review.inputs),
      "pen",
    ),
    steps !== null &&
      button(say("See the steps", "Guarda i passi"), () => openStepper(title, steps), "steps"),
  );
}
