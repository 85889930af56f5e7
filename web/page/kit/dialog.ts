import { type Child, button, element } from "./dom";
import { say } from "./lang";

export function openDialog(title: string, ...content: Child[]): HTMLDialogElement {
  const close = button(say("Close", "Chiudi"), () => dialog.close(), "close", "quiet bare");
  const heading = element("div", "dialog-title", element("h2", {}, title), close);
  const dialog = element(
    "dialog",
    { "aria-label": title, closedby: "any" },
    heading,
    element("div", "dialog-body", ...content),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks before something is lost. */
export function confirmLoss(title: string, loss: string, yes: string): Promise<boolean> {
  const answers = element(
    "div",
    "row",
    button(say("Cancel", "Annulla"), () => dialog.close()),
    button(yes, () => dialog.close("yes"), undefined, "primary"),
  );
  const dialog = openDialog(title, element("p", {}, loss), answers);
  dialog.classList.add("question");
  return new Promise((answer) =>
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes")),
  );
}
