// @ts-check
const steps = [...document.querySelectorAll("section")];
const back = /** @type {HTMLButtonElement} */ (document.getElementById("back"));
const next = /** @type {HTMLButtonElement} */ (document.getElementById("next"));
const place = /** @type {HTMLInputElement} */ (document.getElementById("place"));
const last = steps.length - 1;

/** @param {number} wanted The step to show, counted from 0. */
function show(wanted) {
  const now = Math.max(0, Math.min(last, wanted));
  place.valueAsNumber = now;
  // A button that was really disabled would lose the keyboard's focus.
  back.ariaDisabled = String(now === 0);
  next.ariaDisabled = String(now === last);
  for (const [index, step] of steps.entries()) step.hidden = index !== now;
  for (const light of ["used", "matched"]) {
    const ids = new Set(steps[now]?.dataset[light]?.split(" "));
    for (const cell of document.querySelectorAll("aside td[id]")) cell.classList.toggle(light, ids.has(cell.id));
  }
  const lit = document.querySelector("td.matched") ?? document.querySelector("td.used");
  const grids = document.querySelector("aside");
  if (lit && grids) {
    const [cell, frame] = [lit.getBoundingClientRect(), grids.getBoundingClientRect()];
    grids.scrollBy(cell.left - frame.left - frame.width / 2, cell.top - frame.top - frame.height / 2);
  }
}

place.max = String(last);
back.addEventListener("click", () => show(place.valueAsNumber - 1));
next.addEventListener("click", () => show(place.valueAsNumber + 1));
place.addEventListener("input", () => show(place.valueAsNumber));
document.addEventListener("keydown", (event) => {
  /** @type {Record<string, number | undefined>} */
  const moves = { ArrowLeft: -1, ArrowRight: 1, Home: -last, End: last };
  const move = moves[event.key];
  if (move === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  // On the grids, the arrows scroll.
  if (document.activeElement?.matches("aside")) return;
  event.preventDefault();
  show(place.valueAsNumber + move);
});
show(0);
