// What the page says of each game.

import type { GameName } from "../engine/replies";
import { say } from "../kit/lang";

export const GAMES: GameName[] = ["mastermind", "campomino", "minesweeper"];

export function title(game: GameName): string {
  return {
    mastermind: "Mastermind",
    campomino: "Campo Mino",
    minesweeper: say("Minesweeper", "Campo minato"),
  }[game];
}

export function introduction(game: GameName): string {
  return {
    mastermind: say(
      "Find the secret code before the rows run out. A colour may repeat. After Luigi Avini's workbook.",
      "Trova il codice segreto prima di finire le righe. Un colore si può ripetere. Dal foglio di Luigi Avini.",
    ),
    campomino: say(
      "Uncover every square that has no mine. A number says how many mines touch its square. After Giorgio Abraini's lesson.",
      "Scopri tutte le caselle senza mina. Un numero dice quante mine toccano la sua casella. Dalla lezione di Giorgio Abraini.",
    ),
    minesweeper: say(
      "Start on the star, and uncover every square that has no mine. A number says how many mines touch its square.",
      "Parti dalla stella e scopri tutte le caselle senza mina. Un numero dice quante mine toccano la sua casella.",
    ),
  }[game];
}

export function keys(game: GameName): [string, string][] {
  const enter = say("Enter", "Invio");
  const own: [string, string][] =
    game === "mastermind"
      ? [
          ["1–6", say("colour", "colore")],
          [enter, say("guess", "prova")],
        ]
      : [
          ["← ↑ ↓ →", say("move", "muovi")],
          [enter, say("dig", "scava")],
          ["F", say("flag", "bandiera")],
        ];
  return [...own, ["H", say("hint", "aiuto")], ["?", say("how does it know", "come fa a saperlo")]];
}

/** What a formula works out, by the end of its defined name. */
export function formulaTitle(part: string): string {
  const titles: Record<string, string> = {
    Exact: say("Right place", "Posto giusto"),
    Misplaced: say("Wrong place", "Posto sbagliato"),
    Remaining: say("Codes left", "Codici rimasti"),
    Tags: say("What lies under it", "Che cosa c'è sotto"),
    Board: say("What it shows", "Che cosa mostra"),
  };
  return titles[part] ?? part;
}
