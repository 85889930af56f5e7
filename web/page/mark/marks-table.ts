// The class's marks: a row a pupil, and a column an answer.

import type { Gradebook, MarkedFile, Sign } from "../engine/replies";
import { openDialog } from "../kit/dialog";
import { button, element, plainButton } from "../kit/dom";
import { download } from "../kit/files";
import { framed } from "../kit/frame";
import { say } from "../kit/lang";
import { sentence } from "../kit/notices";
import { pile } from "./pile";

function signs(): Record<Sign["mark"], [string, string]> {
  return {
    right: ["✓", say("right", "giusta")],
    follows: ["(✓)", say("right, given an earlier mistake", "giusta, dato un errore precedente")],
    wrong: ["✗", say("wrong", "sbagliata")],
    empty: ["–", say("empty", "vuota")],
    absent: ["", say("not in this file", "non è in questo file")],
  };
}

function sign({ mark, why }: Sign): HTMLElement {
  const [symbol, words] = signs()[mark];
  const label = why ? `${words}: ${why}` : words;
  return element("span", { class: `sign ${mark}`, role: "img", "aria-label": label, title: label }, symbol);
}

function showFeedback({ file, page }: MarkedFile): void {
  const html = pile.pages.get(file) ?? "";
  const save = button(
    say("Download this page", "Scarica questa pagina"),
    () => download(page, html),
    "download",
  );
  openDialog(file, save, framed(say("Feedback", "Correzione"), html)).classList.add("wide");
}

function pupil(row: Gradebook["rows"][number], columns: number): HTMLElement {
  if ("failure" in row) {
    const why = element(
      "td",
      { class: "failure", colspan: columns + 1 },
      `${say("Not marked.", "Non corretto.")} ${sentence(row.failure)}`,
    );
    return element("tr", {}, element("th", { scope: "row" }, row.file), why);
  }
  const name = plainButton({ class: "place", "aria-haspopup": "dialog" }, () => showFeedback(row), row.file);
  const marks = row.marks.map((own) => element("td", {}, sign(own)));
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, name),
    element("td", "score", row.score),
    ...marks,
  );
}

export function marksTable({ columns, rows }: Gradebook): HTMLElement {
  const heading = (words: string, title?: string | null): HTMLElement =>
    element("th", { scope: "col", title }, words);
  const head = element(
    "tr",
    {},
    heading("File"),
    heading(say("Points", "Punti")),
    ...columns.map((own) => heading(own.heading, own.title)),
  );
  const counts = columns.map(({ right }) => element("td", {}, String(right)));
  const foot = element(
    "tr",
    {},
    element("th", { scope: "row" }, say("Right answers", "Risposte giuste")),
    element("td"),
    ...counts,
  );
  const body = element("tbody", {}, ...rows.map((row) => pupil(row, columns.length)));
  const table = element("table", {}, element("thead", {}, head), body, element("tfoot", {}, foot));

  const isUsed = (mark: Sign["mark"]): boolean =>
    rows.some((row) => "marks" in row && row.marks.some((own) => own.mark === mark));
  const legend = (["right", "follows", "wrong", "empty"] as const)
    .filter(isUsed)
    .map((mark) =>
      element("span", {}, element("span", `sign ${mark}`, signs()[mark][0]), ` ${signs()[mark][1]}`),
    );
  const advice = element(
    "span",
    {},
    say("A file's name opens its feedback.", "Il nome di un file apre la sua correzione."),
  );
  const scrolls = element(
    "div",
    { class: "card marks", tabindex: 0, role: "region", "aria-label": say("Marks", "Voti") },
    table,
  );
  return element("div", {}, scrolls, element("p", "small row marks-legend", ...legend, advice));
}
