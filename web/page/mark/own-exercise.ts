// How a teacher makes an exercise of their own, shown until there are marks to show.

import { element } from "../kit/dom";
import { say } from "../kit/lang";

export function ownExercise(): HTMLElement {
  const steps = [
    say("Solve it in your spreadsheet program.", "Risolvilo con il tuo programma di fogli di calcolo."),
    say("Add a sheet named Marking, like this one.", "Aggiungi un foglio di nome Correzione, come questo."),
    say(
      "Choose that file as the key, and hand out the pupils' copy, which has no answers.",
      "Scegli quel file come soluzione, e distribuisci la copia per gli alunni, che è senza risposte.",
    ),
    say(
      "Drop what comes back. A mistake is counted once, even if later answers build on it.",
      "Trascina qui i file consegnati. Un errore conta una volta sola, anche se altre risposte lo usano.",
    ),
  ];
  const shop = say("Shop", "Negozio");
  const [head = [], ...rows] = [
    say("Cells|Role|Values|Points|Hint", "Celle|Ruolo|Valori|Punti|Suggerimento"),
    `${shop}!A1:A2|${say("input", "dato")}|1..20||`,
    `${shop}!B1|${say("answer", "risposta")}||2|${say("price times number", "prezzo per pezzi")}`,
  ].map((row) => row.split("|"));
  const table = element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...head.map((words) => element("th", { scope: "col" }, words)))),
    element(
      "tbody",
      {},
      ...rows.map((row) => element("tr", {}, ...row.map((words) => element("td", {}, words)))),
    ),
  );
  const title = element("h2", {}, say("An exercise of your own", "Un esercizio tuo"));
  const label = say("A marking sheet", "Un foglio di correzione");
  return element(
    "div",
    "own-exercise",
    element("div", {}, title, element("ol", {}, ...steps.map((words) => element("li", {}, words)))),
    element("div", { class: "card marks", tabindex: 0, role: "region", "aria-label": label }, table),
  );
}
