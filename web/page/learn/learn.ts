// Learn: the contents, or the lesson that the address names.

import { element, fill } from "../kit/dom";
import { contents } from "./contents";
import { course } from "./course";
import { lessonPage } from "./lesson";

export function learn([id]: string[]): HTMLElement {
  const main = element("main", "learn");
  const draw = async (): Promise<void> => {
    const chapters = await course.chapters();
    const lessons = chapters.flatMap((chapter) => chapter.lessons);
    const lesson = lessons.find((own) => own.id === id);
    if (!main.isConnected) return;
    if (lesson) await lessonPage(main, lesson, lessons[lesson.number]);
    else fill(main, contents(chapters, draw));
  };
  void draw();
  return main;
}
