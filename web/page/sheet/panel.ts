// Beside the grid: the selected cell's steps, where its value comes from and goes to, and the findings.

import { Refusal, messageOf } from "../engine/failures";
import type { Area, CellDetails, Findings, Reading } from "../engine/replies";
import { type Child, choices, element, fill } from "../kit/dom";
import { stepper } from "../kit/frame";
import { icon } from "../kit/icons";
import { say } from "../kit/lang";
import { sentence } from "../kit/notices";
import { book } from "./open-book";
import { readingButtons } from "./readings";
import { placeButton, traceTree } from "./trace";

type Tab = "steps" | "precedents" | "dependents" | "findings";

/** The panel waits so many milliseconds for the selection to come to rest. */
const SELECTION_DELAY = 120;
/** A workbook of more cells is checked only when the findings are looked at. */
const CHECKED_UNASKED = 100_000;

/** It outlasts the panel, which is made anew at each visit. */
let tab: Tab = "steps";

export class Panel {
  readonly element: HTMLElement;
  private readonly body = element("div", {
    class: "panel-body",
    tabindex: 0,
    role: "region",
    "aria-label": say("Details", "Dettagli"),
  });
  private readonly badge = element("span", "badge");
  private cell?: { name: string; details: CellDetails };
  private findings?: Promise<Findings>;
  private timer = 0;
  /** Counts the drawings, so that a slow one never replaces a later one. */
  private turn = 0;

  constructor(
    private readonly goTo: (area: Area) => void,
    private readonly reread: (reading: Reading) => void,
  ) {
    const tabs = choices<Tab>(
      say("What to look at", "Che cosa guardare"),
      [
        ["steps", say("Steps", "Passi")],
        ["precedents", say("Precedents", "Precedenti")],
        ["dependents", say("Dependents", "Dipendenti")],
        ["findings", say("Check", "Controllo"), this.badge],
      ],
      tab,
      (chosen) => {
        tab = chosen;
        void this.draw();
      },
    );
    this.element = element("div", "card panel", tabs, this.body);
  }

  select(name: string, details: CellDetails): void {
    this.cell = { name, details };
    clearTimeout(this.timer);
    if (tab !== "findings") this.timer = window.setTimeout(() => this.draw(), SELECTION_DELAY);
  }

  /** The workbook has been opened or edited. */
  changed(): void {
    const { sheets = [], warningCount = 0 } = book.overview ?? {};
    const size = sheets.reduce(
      (sum, { used }) => sum + (used ? (used.bottom - used.top + 1) * (used.right - used.left + 1) : 0),
      0,
    );
    this.findings = undefined;
    this.showCount(warningCount);
    if (tab === "findings") void this.draw();
    else if (size <= CHECKED_UNASKED) void this.check();
  }

  private showCount(count: number): void {
    fill(this.badge, count > 0 && ` ${count}`);
  }

  private async check(): Promise<Findings> {
    try {
      const findings = await (this.findings ??= book.engine.ask("findings"));
      this.showCount(findings.count + (book.overview?.warningCount ?? 0));
      return findings;
    } catch (failure) {
      this.findings = undefined;
      throw failure;
    }
  }

  private async draw(): Promise<void> {
    const turn = ++this.turn;
    const content = await this.content().catch((failure: unknown) => {
      if (!(failure instanceof Refusal)) throw failure;
      return [element("p", "caution", sentence(messageOf(failure)))];
    });
    if (turn !== this.turn) return;
    const hadFocus = this.body.contains(document.activeElement);
    fill(this.body, ...content);
    if (hadFocus) this.body.focus();
  }

  private async content(): Promise<Child[]> {
    if (tab === "findings") return this.findingsList(await this.check());
    if (!this.cell) return [];
    const { name, details } = this.cell;
    if (tab !== "steps") {
      const nodes = await book.engine.ask("trace", book.sheet, name, tab === "dependents");
      const none =
        tab === "dependents"
          ? say(`No formula uses ${name}.`, `Nessuna formula usa ${name}.`)
          : say(`${name} uses no other cell.`, `${name} non usa altre celle.`);
      return [nodes[0]?.links.length ? traceTree(nodes, this.goTo) : element("p", "blank", none)];
    }
    if (details.failure !== null) return [element("p", "caution", sentence(details.failure))];
    if (details.isCalculated)
      return [stepper(say("Steps", "Passi"), await book.engine.ask("steps", book.sheet, name))];
    const invitation = say(
      "Pick a cell with a formula to step through it. Such cells have a small blue corner.",
      "Scegli una cella con una formula per seguirla passo per passo. Quelle celle hanno un angolino blu.",
    );
    const drop = say(
      "To open a workbook or a CSV file, drop it anywhere here.",
      "Per aprire un foglio di calcolo o un file CSV, trascinalo qui.",
    );
    return [
      element(
        "div",
        "blank",
        icon("steps"),
        element("p", {}, invitation),
        !book.source.name && element("p", {}, drop),
      ),
    ];
  }

  private findingsList({ listed, count }: Findings): Child[] {
    const { warnings = [], warningCount = 0 } = book.overview ?? {};
    if (count + warningCount === 0)
      return [
        element(
          "div",
          "blank",
          icon("right"),
          element("p", {}, say("Nothing wrong was found.", "Non è stato trovato nessun problema.")),
        ),
      ];
    const severities = { error: say("Error", "Errore"), warning: say("Warning", "Avviso") };
    const found = listed.map(({ name, area, severity, message }) =>
      element(
        "li",
        severity,
        element("strong", {}, severities[severity]),
        " ",
        placeButton(name, area, this.goTo),
        element("p", {}, sentence(message)),
      ),
    );
    const notes = warnings.map(({ message, readings }) =>
      element(
        "li",
        {},
        element("strong", {}, say("Note", "Nota")),
        element("p", {}, sentence(message)),
        readingButtons(readings, this.reread),
      ),
    );
    const more = count + warningCount - found.length - notes.length;
    return [
      element("ul", "findings", ...found, ...notes),
      more > 0 && element("p", "small", say(`And ${more} more.`, `E altri ${more}.`)),
    ];
  }
}
