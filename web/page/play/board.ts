// What the table around a game needs of its board.

import type { At } from "../engine/replies";
import type { Move, Session } from "./session";

export interface Board {
  element: HTMLElement;
  /** Draws the game as it now stands. */
  update(): void;
  /** The peg or the square that "How does it know?" is about, and its name. */
  subject(): { at: At; name: string };
  hint(): Promise<void>;
  /** Acts on a key, and tells whether it was one of the board's. */
  pressKey(key: string): boolean;
  focus(): void;
}

/** What a board needs of the table. */
export interface Table {
  session: Session;
  /** Tells whether the move was made. */
  move(move: Move): Promise<boolean>;
  /** Says something of the game, to the eye and to a screen reader. */
  announce(words: string): void;
  /** Shows the formula behind the board's subject, which has changed. */
  showSubject(): void;
  /** Opens "How does it know?". */
  why(): void;
}
