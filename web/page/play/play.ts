// Play: finds the game that the address names, and shows it.

import { report } from "../engine/failures";
import type { GameName } from "../engine/replies";
import { element, fill } from "../kit/dom";
import { acceptDrops, bytesOf, firstFile } from "../kit/files";
import { say } from "../kit/lang";
import { FIRST_FIELD, Session, sessions } from "./session";
import { GameTable } from "./table";
import { GAMES, title } from "./words";

/** The game that was last shown, which `#play` alone goes back to. */
let last: GameName = "mastermind";

export function play(path: string[]): HTMLElement {
  const main = element("main", "play");
  let table: GameTable | undefined;

  const show = (session: Session): void => {
    if (!main.isConnected) return;
    last = session.view.game;
    history.replaceState(null, "", `#play/${session.path}`);
    table = new GameTable(session, {
      deal: (number, field) => Session.deal(last, number, field).then(show),
      open,
    });
    fill(main, tabs(), table.element);
    table.board.focus();
  };
  const open = async (file: File): Promise<void> => {
    try {
      show(await Session.resume(last, await bytesOf(file)));
    } catch (failure) {
      report(failure, file.name);
    }
  };

  main.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLInputElement) return;
    if (table?.pressKey(event.key.length === 1 ? event.key.toLowerCase() : event.key)) event.preventDefault();
  });
  acceptDrops(main, firstFile(open));
  last = GAMES.find((game) => game === path[0]) ?? last;
  void sessionAt(last, path).then(show);
  return fill(main, tabs());
}

/** The game under way, unless the address names another. A wrong address is told, and then ignored. */
async function sessionAt(game: GameName, path: string[]): Promise<Session> {
  const [, number, size] = path;
  if (number && sessions.get(game)?.path !== path.join("/")) {
    // What is no number becomes 0, which the library refuses in its own words.
    const whole = (text: string): number => (/^\d{1,9}$/.test(text) ? Number(text) : 0);
    const [width = 0, height = 0, mines] = size?.split("x").map(whole) ?? FIRST_FIELD;
    try {
      return await Session.deal(game, whole(number), [width, height, mines]);
    } catch (failure) {
      report(failure);
    }
  }
  return sessions.get(game) ?? Session.deal(game, undefined, FIRST_FIELD);
}

function tabs(): HTMLElement {
  const links = GAMES.map((game) =>
    element("a", { href: `#play/${game}`, "aria-current": game === last ? "page" : null }, title(game)),
  );
  return element("nav", { class: "choices", "aria-label": say("Games", "Giochi") }, ...links);
}
