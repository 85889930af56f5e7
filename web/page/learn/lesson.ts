// One lesson: its words, its grid and its mark.

import type { Lesson, Passages } from "../engine/replies";
import { Editor } from "../grid/editor";
import { cellName, contains } from "../grid/geometry";
import { type Child, button, element, fill } from "../kit/dom";
import { openStepper } from "../kit/frame";
import { icon } from "../kit/icons";
import { say } from "../kit/lang";
import { course } from "./course";
import { LessonGrid } from "./lesson-grid";
import { verdictCard } from "./verdict";

export async function lessonPage(main: HTMLElement, lesson: Lesson, next: Lesson | undefined): Promise<void> {
  const cells = new LessonGrid(lesson);
  const verdict = element("div", { role: "status" });
  const caution = element("p", "caution");
  const tryInputs = (inputs: [string, string][]): void => {
    editor.grid.element.focus();
    void editor.change(["enter", lesson.sheet, inputs.map(([cell]) => cell), inputs.map(([, text]) => text)]);
  };
  const mark = async (): Promise<void> => {
    fill(caution, course.progress.warning);
    verdict.ariaBusy = "true";
    try {
      cells.verdict = await course.mark(lesson.id);
    } catch (failure) {
      // The mark of an earlier answer must not stand for this one.
      cells.verdict = undefined;
      course.marks.delete(lesson.id);
      throw failure;
    } finally {
      verdict.ariaBusy = null;
      fill(verdict, cells.verdict && verdictCard(cells.verdict, { next, tryInputs }));
      editor.grid.draw();
    }
  };
  const editor: Editor = new Editor(
    { engine: course.engine, clipboard: {}, edited: () => void course.keep(lesson.id).then(mark) },
    {
      sheet: lesson.sheet,
      layout: cells.layout,
      used: cells.used,
      tip: say("To copy it, pull the dot on its corner.", "Per copiarla, trascina il pallino nell'angolo."),
      look: (at, cell) => cells.look(at, cell),
      movesOnEnter: false,
      goTo: (area) => {
        if (area.sheet === lesson.sheet && contains(cells.used, area))
          editor.select([area.top, area.left], [area.bottom, area.right], true);
        else editor.bar.help.refuse(say("That is outside this lesson.", "È fuori da questa lezione."));
      },
    },
  );
  const title = say("Step by step", "Passo per passo");
  const explain = async (): Promise<void> =>
    openStepper(title, await course.engine.ask("steps", lesson.sheet, cellName(editor.grid.active)));
  editor.commands.toolBar.append(button(title, explain, "steps", "quiet shrinks last"));

  const overview = await course.begin(lesson.id);
  fill(
    main,
    element(
      "div",
      "lesson",
      teaching(lesson, next),
      element("div", "work", editor.element, verdict, caution),
      hints(lesson),
    ),
  );
  editor.refresh(overview);
  editor.select([lesson.answer.top, lesson.answer.left], undefined, true);
  await mark();
}

function prose(passages: Passages): Child[] {
  return passages.flatMap(({ text, isFormula }): Child[] => {
    if (isFormula) return [element("code", {}, text)];
    return text.split("\n").flatMap((line, place) => [place > 0 && element("span", "paragraph-break"), line]);
  });
}

function teaching(lesson: Lesson, next: Lesson | undefined): HTMLElement {
  const way = element(
    "nav",
    { class: "way", "aria-label": say("Lessons", "Lezioni") },
    element("a", { href: "#learn" }, icon("back"), say("All lessons", "Tutte le lezioni")),
    next &&
      element("a", { href: `#learn/${next.id}` }, `${say("Lesson", "Lezione")} ${next.number}`, icon("next")),
  );
  return element(
    "div",
    "teaching",
    way,
    element("h1", {}, element("span", "number", String(lesson.number)), ` ${lesson.title}`),
    element("p", {}, ...prose(lesson.teaching)),
    element("p", "task", element("strong", {}, say("Your turn. ", "Tocca a te. ")), ...prose(lesson.task)),
  );
}

function hints(lesson: Lesson): HTMLElement {
  const hint = (passages: Passages, place: number): HTMLElement => {
    const label = place === 0 ? say("A hint", "Un aiuto") : say("A bigger hint", "Un aiuto più grande");
    return element(
      "details",
      {},
      element("summary", {}, icon("hint"), label),
      element("p", {}, ...prose(passages)),
    );
  };
  return element("div", "hints", ...lesson.hints.map(hint));
}
