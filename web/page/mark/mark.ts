// Mark: a class's files in; the table, the gradebook and the feedback pages out.

import { strToU8, zipSync } from "fflate";

import { deliver, report } from "../engine/failures";
import type { Gradebook } from "../engine/replies";
import { type Child, button, element, fill } from "../kit/dom";
import {
  type Bytes,
  type Found,
  acceptDrops,
  bytesOf,
  download,
  firstFile,
  pick,
  stem,
  workbookExtension,
} from "../kit/files";
import { icon } from "../kit/icons";
import { say } from "../kit/lang";
import { dismiss, sentence, warn } from "../kit/notices";
import { marksTable } from "./marks-table";
import { ownExercise } from "./own-exercise";
import { type Key, pile } from "./pile";

export function mark(): HTMLElement {
  const keyCard = element("section", "card drop");
  const results = element("section", "results");
  const work = element(
    "section",
    "card drop",
    element("h2", {}, icon("open"), say("The class's files", "I file della classe")),
    element(
      "p",
      {},
      say(
        "Drop the pupils' workbooks here, or a whole folder.",
        "Trascina qui i file degli alunni, o un'intera cartella.",
      ),
    ),
    element(
      "div",
      "row",
      button(say("Choose files", "Scegli i file"), () => pick("files", add), undefined, "primary"),
      button(say("Choose a folder", "Scegli una cartella"), () => pick("folder", add)),
    ),
  );
  const lead = say(
    "Each answer is tried on many inputs, so any right formula passes and a typed number does not. The files stay on this computer.",
    "Ogni risposta viene provata con molti dati: va bene qualunque formula giusta, ma non un numero scritto a mano. I file restano su questo computer.",
  );
  const opening = element(
    "div",
    {},
    element("h1", {}, say("Mark a class", "Correggi una classe")),
    element("p", {}, lead),
  );
  const main = element("main", "mark", element("div", "intake", opening, work, keyCard), results);
  acceptDrops(keyCard, firstFile(chooseKey));
  acceptDrops(main, add);

  // The key's card is drawn only when the key changes, and `null` stands for not yet.
  let drawnKey: Key | undefined | null = null;
  pile.onChange = () => {
    const hadFocus = main.contains(document.activeElement);
    if (drawnKey !== pile.key) fill(keyCard, ...keyContent());
    drawnKey = pile.key;
    fill(results, ...(pile.paths.length > 0 ? resultsContent() : [ownExercise()]));
    if (hadFocus && !main.contains(document.activeElement)) main.focus({ preventScroll: true });
  };
  pile.onChange();
  if (pile.isInOtherLang) void pile.mark();
  return main;
}

async function add(found: Found[]): Promise<void> {
  dismiss();
  if (pile.add(found) > 0) await pile.mark();
  else warn(say("No workbook was found there.", "Non è stato trovato nessun file da correggere."));
}

async function useKey(key?: Key): Promise<void> {
  dismiss();
  try {
    await pile.useKey(key);
  } catch (failure) {
    report(failure, key?.name);
  }
  await pile.mark();
}

async function chooseKey(file: File): Promise<void> {
  await useKey({ name: file.name, bytes: await bytesOf(file) });
}

function keyContent(): Child[] {
  const { key } = pile;
  const heading = element("h2", {}, icon("key"), say("The key", "La soluzione"));
  if (!key) {
    const words = say(
      "The lessons need none. For your own exercise, drop its solved copy here, with a sheet named Marking.",
      "Per le lezioni non serve. Per un tuo esercizio, trascina qui la copia risolta, con un foglio di nome Correzione.",
    );
    const choose = button(say("Choose a key", "Scegli la soluzione"), () =>
      pick("file", firstFile(chooseKey)),
    );
    return [heading, element("p", {}, words), element("div", "row", choose)];
  }
  const handout = async (): Promise<void> =>
    deliver(
      `${stem(key.name)}-${say("handout", "compito")}${workbookExtension(key.name)}`,
      await pile.engine.ask("handout", key.bytes),
    );
  return [
    heading,
    element("p", {}, element("strong", {}, key.name)),
    ...pile.warnings.slice(0, 5).map((words) => element("p", "caution", sentence(words))),
    element(
      "div",
      "row",
      button(say("The pupils' copy", "La copia per gli alunni"), handout, "download"),
      button(say("Remove", "Togli"), () => useKey(), "close", "quiet"),
    ),
  ];
}

function resultsContent(): Child[] {
  const { gradebook, isAtWork, paths } = pile;
  const done = gradebook?.rows.filter((row) => "marks" in row).length ?? 0;
  const all = paths.length;
  const clear = (): void => {
    pile.empty();
    pile.onChange();
  };
  const isUnfinished = (gradebook?.rows.length ?? 0) < all;
  const actions = [
    isUnfinished && button(say("Mark them all", "Correggili tutti"), () => pile.mark(), "again"),
    gradebook &&
      button(say("Gradebook (CSV)", "Registro (CSV)"), () => saveGradebook(gradebook), "download", "primary"),
    gradebook &&
      done > 0 &&
      button(
        say("Feedback pages (ZIP)", "Pagine per gli alunni (ZIP)"),
        () => savePages(gradebook),
        "download",
      ),
    button(say("Clear", "Svuota"), clear, "close", "quiet"),
  ];
  const heading = element("h2", {}, say(`Marked: ${done} of ${all}`, `Corretti: ${done} su ${all}`));
  return [
    element("div", "results-title", heading, !isAtWork && element("div", "row", ...actions)),
    gradebook && marksTable(gradebook),
  ];
}

function saveGradebook({ csv }: Gradebook): void {
  // Without the byte-order mark, Excel garbles the accents in pupils' names.
  download(say("gradebook.csv", "registro.csv"), `\uFEFF${csv}`);
}

function savePages({ rows }: Gradebook): void {
  const pages = rows.flatMap((row) =>
    "page" in row ? [[row.page, strToU8(pile.pages.get(row.file) ?? "")] as const] : [],
  );
  download(say("feedback.zip", "correzioni.zip"), zipSync(Object.fromEntries(pages)) as Bytes);
}
