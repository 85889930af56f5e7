import { say } from "./kit/lang";

export type PartName = "play" | "learn" | "sheet" | "mark";

export function partTitles(): Record<PartName, string> {
  return {
    play: say("Play", "Gioca"),
    learn: say("Learn", "Impara"),
    sheet: say("Sheet", "Foglio"),
    mark: say("Mark", "Correggi"),
  };
}
