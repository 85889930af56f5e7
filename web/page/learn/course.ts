// The lessons workbook in its worker, with the learner's work and marks.

import { Engine, type Remembered } from "../engine/engine";
import { deliver } from "../engine/failures";
import type { Chapter, Overview, Verdict, Work } from "../engine/replies";
import { say } from "../kit/lang";
import { Progress } from "./progress";

class Course {
  readonly progress = new Progress();
  readonly marks = new Map<string, Verdict["mark"]>();
  readonly engine = new Engine(() => this.memory());
  private lesson?: string;

  chapters(): Promise<Chapter[]> {
    return this.engine.followLang().ask("course");
  }

  async begin(id: string): Promise<Overview> {
    this.lesson = id;
    const [, overview] = await Promise.all([
      this.engine.ask("beginLesson", id),
      this.engine.ask("calculate"),
    ]);
    return overview;
  }

  async keep(id: string): Promise<void> {
    this.progress.keep({ [id]: await this.engine.ask("work", id) });
  }

  async mark(id: string): Promise<Verdict> {
    const verdict = await this.engine.ask("markLesson", id);
    this.marks.set(id, verdict.mark);
    return verdict;
  }

  /** Puts this work in place of that in the same lessons. Without any, forgets all. */
  replace(work?: Work): void {
    if (work) this.progress.keep(work);
    else this.progress.forget();
    this.marks.clear();
    this.engine.stop();
  }

  async download(): Promise<void> {
    deliver(
      say("lessons.xlsx", "lezioni.xlsx"),
      await this.engine.ask("saveLessons", JSON.stringify(this.progress.work)),
    );
  }

  private memory(): Remembered[] {
    const study: Remembered = { call: ["study", JSON.stringify(this.progress.work)] };
    return this.lesson === undefined ? [study] : [study, { call: ["beginLesson", this.lesson] }];
  }
}

export const course = new Course();
