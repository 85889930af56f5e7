import { store, stored } from "./storage";

export type Lang = "en" | "it";

const wishes = [stored("foglio.lang") ?? "", ...navigator.languages].map((tag) => tag.split("-")[0]);

/** The one that the user chose, or else the first of the browser's that the page speaks. */
export let lang: Lang = wishes.find((wish) => wish === "en" || wish === "it") ?? "en";

export function chooseLang(chosen: Lang): void {
  lang = chosen;
  store("foglio.lang", chosen);
}

/** The one of two wordings that is in the page's language. */
export function say(english: string, italian: string): string {
  return lang === "it" ? italian : english;
}
