// The list of lessons, with how far the learner is.

import { report } from "../engine/failures";
import type { Chapter, Lesson } from "../engine/replies";
import { confirmLoss } from "../kit/dialog";
import { button, element, fill } from "../kit/dom";
import { acceptDrops, bytesOf, firstFile, pick } from "../kit/files";
import { icon } from "../kit/icons";
import { say } from "../kit/lang";
import { tell } from "../kit/notices";
import { course } from "./course";

export function contents(chapters: Chapter[], redraw: () => void): HTMLElement {
  const lessons = chapters.flatMap((chapter) => chapter.lessons);
  const signs = new Map(lessons.map(({ id }) => [id, element("span", "standing")]));
  const count = element("strong");
  const bar = element("progress", {
    max: lessons.length,
    "aria-label": say("Lessons done", "Lezioni fatte"),
  });
  const onward = element("a", "button primary");

  const update = (): void => {
    for (const [id, sign] of signs) {
      const mark = course.marks.get(id);
      sign.className = `standing ${mark ?? ""}`;
      if (mark === "right") fill(sign, icon("right"), say("right", "giusta"));
      else if (mark === "wrong") fill(sign, icon("pen"), say("not yet", "non ancora"));
    }
    const left = lessons.filter(({ id }) => course.marks.get(id) !== "right");
    bar.value = lessons.length - left.length;
    count.textContent = say(
      `${bar.value} of ${lessons.length} right`,
      `${bar.value} su ${lessons.length} giuste`,
    );
    onward.hidden = left.length === 0;
    onward.href = `#learn/${left[0]?.id}`;
    fill(onward, `${say("Go to lesson", "Vai alla lezione")} ${left[0]?.number}`, icon("next"));
  };
  const markAll = async (): Promise<void> => {
    for (const { id } of lessons) {
      if (!course.progress.has(id) || course.marks.has(id)) continue;
      await course.mark(id);
      if (!page.isConnected) return;
      update();
    }
  };

  const item = ({ id, number, title }: Lesson): HTMLElement =>
    element(
      "li",
      {},
      element(
        "a",
        { href: `#learn/${id}` },
        element("span", "number", String(number)),
        element("span", {}, title),
        signs.get(id),
      ),
    );
  const section = (chapter: Chapter): HTMLElement =>
    element(
      "section",
      "card",
      element("h2", {}, chapter.title),
      element("ol", {}, ...chapter.lessons.map(item)),
    );
  const lead = say(
    "You need no experience. Take the first five lessons, then write the formulas of two games, or go straight on to everyday data.",
    "Non serve sapere nulla. Segui le prime cinque lezioni, poi scrivi le formule di due giochi, oppure passa subito ai dati di ogni giorno.",
  );
  const open = firstFile((file) => takeUp(file, redraw));
  const { warning } = course.progress;
  const page = element(
    "div",
    "contents",
    element(
      "div",
      "beside",
      element("h1", {}, say("From a cell to a game", "Da una cella a un gioco")),
      element("p", {}, lead),
      element("div", "tally", count, bar),
      onward,
      element(
        "p",
        warning ? "caution" : "small",
        warning ??
          say(
            "This browser keeps your work. To hand it in, download it.",
            "Il tuo lavoro resta in questo browser. Per consegnarlo, scaricalo.",
          ),
      ),
      element(
        "div",
        "errands",
        button(
          say("Download my work", "Scarica il mio lavoro"),
          () => course.download(),
          "download",
          "quiet",
        ),
        button(say("Go on from a file", "Riprendi da un file"), () => pick("file", open), "open", "quiet"),
        button(say("Start again", "Ricomincia da capo"), () => startAgain(redraw), "again", "quiet"),
      ),
    ),
    element("div", "chapters", ...chapters.map(section)),
  );
  acceptDrops(page, open);
  update();
  void markAll();
  return page;
}

function mayLoseWork(question: string, yes: string): Promise<boolean> | boolean {
  const loss = say(
    "The work that this browser keeps will be lost, unless you have downloaded it.",
    "Il lavoro conservato in questo browser andrà perso, a meno che tu non l'abbia scaricato.",
  );
  const { progress } = course;
  const hasWork = Object.keys(progress.work).some((id) => progress.has(id));
  return !hasWork || confirmLoss(question, loss, yes);
}

async function takeUp(file: File, redraw: () => void): Promise<void> {
  try {
    const work = await course.engine.ask("workInFile", await bytesOf(file));
    const question = say("Go on from this file?", "Riprendere da questo file?");
    if (!(await mayLoseWork(question, say("Replace my work", "Sostituisci il mio lavoro")))) return;
    course.replace(work);
    redraw();
    tell(say(`Your work is now that of ${file.name}.`, `Il tuo lavoro ora è quello di ${file.name}.`));
  } catch (failure) {
    report(failure, file.name);
  }
}

async function startAgain(redraw: () => void): Promise<void> {
  const question = say("Start again?", "Ricominciare da capo?");
  if (!(await mayLoseWork(question, say("Erase my work", "Cancella il mio lavoro")))) return;
  course.replace();
  redraw();
}
