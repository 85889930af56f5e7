// A learner's work, as the browser keeps it: `{"format": 1, "lessons": {"Sum": {"C6": "=SUM(C4:G4)"}}}`.
//
// Every release reads what an earlier one stored, and `tests/progress-1.json` pins this format.

import type { Work } from "../engine/replies";
import { say } from "../kit/lang";
import { store, stored } from "../kit/storage";

const FORMAT = 1;

function isRecord(value: unknown, isItem: (item: unknown) => boolean): boolean {
  return (
    typeof value === "object" && value !== null && !Array.isArray(value) && Object.values(value).every(isItem)
  );
}

/** Nothing if what is stored is damaged, or of a later format. That is then never overwritten. */
function load(): Work | undefined {
  const text = stored("foglio.progress");
  if (text === null) return {};
  try {
    const { format, lessons } = JSON.parse(text) as { format: unknown; lessons: Work };
    const isWork = isRecord(lessons, (cells) => isRecord(cells, (entry) => typeof entry === "string"));
    return format === FORMAT && isWork ? lessons : undefined;
  } catch {
    return undefined;
  }
}

export class Progress {
  work: Work = load() ?? {};
  private isKept = load() !== undefined;

  /** What to tell the learner if their work will not outlast the page. */
  get warning(): string | undefined {
    if (this.isKept) return undefined;
    return say(
      "This browser is not keeping your work: it forbids that, or holds work that this edition cannot read. Download your work before you close the page.",
      "Questo browser non conserva il tuo lavoro: lo vieta, oppure contiene un lavoro che questa edizione non sa leggere. Scarica il tuo lavoro prima di chiudere la pagina.",
    );
  }

  has(id: string): boolean {
    return Object.keys(this.work[id] ?? {}).length > 0;
  }

  /** Replaces the work in some lessons. The others stay as they are stored, by another tab perhaps. */
  keep(lessons: Work): void {
    Object.assign(this.work, lessons);
    const others = load();
    this.isKept = others !== undefined && this.save({ ...others, ...lessons });
  }

  forget(): void {
    this.work = {};
    this.isKept = this.save({});
  }

  private save(lessons: Work): boolean {
    return store("foglio.progress", JSON.stringify({ format: FORMAT, lessons }));
  }
}
