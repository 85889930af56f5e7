// The files that a class handed in, and their marking.

import { Engine } from "../engine/engine";
import { Crash, Stopped, messageOf } from "../engine/failures";
import type { Gradebook } from "../engine/replies";
import { type Bytes, type Found, bytesOf } from "../kit/files";
import { type Lang, lang, say } from "../kit/lang";

/** What a folder stands for, as for `foglio grade`. */
const WORKBOOK = /\.(xlsx|xlsm|xltx|xltm|xlsb|xls|ods|ots)$/i;
/** Hidden files, and those that a program keeps beside a workbook that is open. */
const NOT_WORK = /^(~\$|\.)/;

export interface Key {
  name: string;
  bytes: Bytes;
}

class Pile {
  readonly engine = new Engine();
  key?: Key;
  /** What the key's calculation has to warn of. */
  warnings: string[] = [];
  gradebook?: Gradebook;
  /** Each marked file's feedback page. */
  readonly pages = new Map<string, string>();
  isAtWork = false;
  onChange = (): void => {};

  /** By their paths, in the order in which they came. */
  private readonly files = new Map<string, File>();
  /** The files that broke the worker down or could not be read, and why. */
  private readonly failures = new Map<string, string>();
  /** The language of the class that the worker holds, while it holds one that can be added to. */
  private begun?: Lang;
  /** Counts the markings, so that one which a later one has replaced knows to end. */
  private run = 0;

  get paths(): string[] {
    const isKey = ({ name, size }: File): boolean =>
      name === this.key?.name && size === this.key.bytes.length;
    return [...this.files].filter(([, file]) => !isKey(file)).map(([path]) => path);
  }

  get isInOtherLang(): boolean {
    return this.begun !== undefined && this.begun !== lang;
  }

  /** Tells how many of the files were taken. One replaces an earlier one of the same path. */
  add(found: Found[]): number {
    const work = found.filter(
      ({ file, isInFolder }) => !NOT_WORK.test(file.name) && (!isInFolder || WORKBOOK.test(file.name)),
    );
    for (const { path, file } of work.toSorted((a, b) => a.path.localeCompare(b.path))) {
      if (this.files.has(path)) this.begun = undefined;
      this.files.set(path, file);
      this.failures.delete(path);
    }
    return work.length;
  }

  /** A key that cannot be used is refused, and changes nothing. */
  async useKey(key?: Key): Promise<void> {
    this.halt();
    this.warnings = await this.engine.ask("beginClass", key?.bytes);
    [this.key, this.begun, this.gradebook] = [key, lang, undefined];
    this.pages.clear();
  }

  empty(): void {
    this.halt();
    for (const map of [this.files, this.failures, this.pages]) map.clear();
    [this.gradebook, this.begun] = [undefined, undefined];
  }

  /** Marks the files that have no mark yet. After a stop, the marks so far stay. */
  async mark(): Promise<void> {
    this.halt();
    if (this.begun !== lang) await this.useKey(this.key);
    const run = this.run;
    try {
      this.isAtWork = true;
      const marked = this.gradebook?.rows.length ?? 0;
      for (let done = marked; done < this.paths.length && run === this.run; done++) {
        this.onChange();
        await this.markOne(done, run);
      }
    } catch (failure) {
      if (run !== this.run) return;
      this.begun = undefined;
      if (failure instanceof Crash) return await this.mark();
      if (!(failure instanceof Stopped)) throw failure;
    } finally {
      if (run === this.run) this.isAtWork = false;
      this.onChange();
    }
  }

  private async markOne(done: number, run: number): Promise<void> {
    const { length } = this.paths;
    const path = this.paths[done] ?? "";
    const bytes = await bytesOf(this.files.get(path) as File).catch((failure: unknown) => {
      this.failures.set(path, messageOf(failure));
    });
    if (run !== this.run) return;
    const words = say(
      `Marking ${done + 1} of ${length}: ${path}`,
      `Correzione di ${done + 1} su ${length}: ${path}`,
    );
    this.engine.describe(words, (own) => (done + own) / length);
    const failure = this.failures.get(path);
    try {
      const marking =
        bytes && failure === undefined
          ? this.engine.ask("markFile", path, bytes)
          : this.engine.ask("passOver", path, failure ?? "");
      const [page, gradebook] = await Promise.all([marking, this.engine.ask("gradebook")]);
      if (page) this.pages.set(path, page);
      this.gradebook = gradebook;
    } catch (thrown) {
      if (!(thrown instanceof Crash)) throw thrown;
      // A crash without the file is not the file's doing, so trying again would never end.
      if (failure !== undefined) throw new Error(thrown.message, { cause: thrown });
      // The class is marked again in a new worker, without this file.
      this.failures.set(path, thrown.message);
      throw thrown;
    }
  }

  /** Ends the marking that is under way, if any. */
  private halt(): void {
    this.run++;
    if (!this.isAtWork) return;
    this.engine.stop();
    [this.isAtWork, this.begun] = [false, undefined];
  }
}

export const pile = new Pile();
