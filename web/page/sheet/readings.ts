// Buttons for the other ways in which a file can be read.

import type { Reading } from "../engine/replies";
import { type Child, button, element } from "../kit/dom";
import { say } from "../kit/lang";

function label([option, value]: Reading): string {
  switch (option) {
    case "delimiter":
      return say("Commas separate fields", "Le virgole separano i campi");
    case "decimal":
      return value === ","
        ? say("A comma marks decimals", "La virgola separa i decimali")
        : say("A point marks decimals", "Il punto separa i decimali");
    case "dates":
      return value === "dmy"
        ? say("Read the day first", "Leggi prima il giorno")
        : say("Read the month first", "Leggi prima il mese");
    case "encoding":
    case "locale":
      return say(`Read it as ${value}`, `Leggi come ${value}`);
    case "cycles":
      return say("Let cycles keep their values", "Lascia ai cicli i loro valori");
    case "dynamic":
      return say("Let formulas spill", "Lascia espandere le formule");
  }
}

export function readingButtons(readings: Reading[], choose: (reading: Reading) => unknown): Child {
  return (
    readings.length > 0 &&
    element("div", "row", ...readings.map((reading) => button(label(reading), () => choose(reading))))
  );
}
