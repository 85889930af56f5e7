// The first page, and the credits under every page.

import { Engine } from "./engine/engine";
import { Stopped, messageOf } from "./engine/failures";
import { openDialog } from "./kit/dialog";
import { button, element, embedded, fill } from "./kit/dom";
import { openStepper } from "./kit/frame";
import { icon } from "./kit/icons";
import { say } from "./kit/lang";
import { sentence } from "./kit/notices";
import { type PartName, partTitles } from "./parts";

const engine = new Engine();

export function home(): HTMLElement {
  const heading = element(
    "h1",
    {},
    say("A spreadsheet that ", "Un foglio di calcolo che "),
    element("mark", {}, say("shows its working", "mostra i passaggi")),
  );
  const lead = say(
    "Play games made of formulas, learn to write your own, and see why any cell has its value. It is all in this one file, and nothing that you open leaves your computer.",
    "Prova i giochi fatti di formule, impara a scrivere le tue e scopri perché ogni cella ha il suo valore. È tutto in questo file, e ciò che apri non esce dal tuo computer.",
  );
  const cards = [
    card(
      "play",
      ["1", "2", "3", "4"],
      say(
        "Mastermind and two minefields. Ask any peg or square how it knows.",
        "Mastermind e due campi minati. Chiedi a un chiodino o a una casella come fa a saperlo.",
      ),
    ),
    card(
      "learn",
      ["4", "×", "5", "20"],
      say(
        "Short lessons, from a first cell to a whole game, each marked at once.",
        "Lezioni brevi, dalla prima cella a un gioco intero, corrette all'istante.",
      ),
    ),
    card(
      "sheet",
      ["A", "B", "C", "D"],
      say(
        "Open a workbook, step through its formulas, and find what is wrong.",
        "Apri un tuo file, segui le formule passo per passo e trova che cosa non va.",
      ),
    ),
    card(
      "mark",
      ["✓", "✓", "✗", "✓"],
      say(
        "For teachers: a class's files in, a gradebook and feedback out.",
        "Per chi insegna: dai file della classe al registro e alle pagine per gli alunni.",
      ),
    ),
  ];
  const opening = element("div", {}, heading, element("p", "lead", lead));
  const hero = element("div", "hero", opening, formulaToTry());
  return element("main", "home", hero, element("div", "doors", ...cards));
}

function card(name: PartName, signs: string[], words: string): HTMLElement {
  const picture = element(
    "div",
    { class: "picture", "aria-hidden": true },
    ...signs.map((sign) => element("span", {}, sign)),
  );
  const title = element("h2", {}, partTitles()[name], icon("next"));
  return element(
    "a",
    { href: `#${name}`, class: `card door to-${name}` },
    picture,
    title,
    element("p", {}, words),
  );
}

/** A formula to edit, with its value and its steps. */
function formulaToTry(): HTMLElement {
  const value = say("=SUM(2,3,5)*4+2", "=SOMMA(2;3;5)*4+2");
  const input = element("input", {
    id: "trial",
    value,
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off",
  });
  const result = element("output", { for: "trial" });
  const calculate = async (): Promise<void> => {
    try {
      result.className = "value";
      fill(result, input.value.trim() && (await engine.ask("evaluate", input.value)).text.slice(0, 200));
    } catch (failure) {
      result.className = "";
      fill(result, !(failure instanceof Stopped) && sentence(messageOf(failure)));
    }
  };
  const title = say("Step by step", "Passo per passo");
  const explain = async (): Promise<void> =>
    openStepper(title, await engine.ask("steps", "Sheet1", input.value));
  input.addEventListener("input", calculate);
  input.addEventListener("keydown", (event) => event.key === "Enter" && explain());
  void calculate();
  const label = element("label", { for: "trial" }, say("Try a formula", "Prova una formula"));
  return element(
    "div",
    "card trial",
    label,
    input,
    element("div", "row", result, button(title, explain, "steps", "primary")),
  );
}

export function credits(): HTMLElement {
  const words = say(
    "Mastermind is after Luigi Avini's workbook, and Campo Mino after Giorgio Abraini's lesson on VBItalia.it.",
    "Mastermind viene dal foglio di Luigi Avini, Campo Mino dalla lezione di Giorgio Abraini su VBItalia.it.",
  );
  const title = say("Licences", "Licenze");
  const show = (): unknown =>
    openDialog(title, element("pre", { lang: "en", tabindex: 0 }, embedded("licences")));
  return element("footer", {}, element("span", {}, words), button(title, show, undefined, "quiet"));
}
