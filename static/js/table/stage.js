// Fits the showdown over the seats and the pile, clear of your hand, and lets the next player cut it short.

import { endShowdown, heldPart } from "../showdown.js";

const slot = document.getElementById("showdown"), felt = document.querySelector(".felt");
const box = (selector) => felt.querySelector(selector).getBoundingClientRect();
const STAGE = { width: 22.6, height: 17.4 }, LARGEST = 30;

export function fit() {
  if (!document.body.classList.contains("in-showdown")) return;
  const all = felt.getBoundingClientRect(), centre = box(".centre"), talk = box(".talk");
  const sideways = talk.left >= centre.right - 1;
  const top = Math.max(all.top, box(".seats").top), height = (sideways ? all.bottom : talk.top - 4) - top;
  Object.assign(slot.style, {
    top: `${top - all.top + felt.scrollTop}px`,
    left: `${centre.left - all.left}px`,
    width: `${centre.width}px`,
    height: `${height}px`,
    fontSize: `${Math.min(centre.width / STAGE.width, height / STAGE.height, LARGEST)}px`,
  });
}

document.addEventListener("showdown", fit);
new ResizeObserver(fit).observe(felt.querySelector(".centre"));

// Whoever is next never has to wait: reaching for a card shows them the table as it is.
function reach(event) {
  const reaching = event.type === "keydown" ? !event.repeat : event.target.closest("#hand");
  if (reaching && heldPart("next")?.querySelector(".yours")) endShowdown();
}
for (const gesture of ["pointerdown", "click", "keydown"]) addEventListener(gesture, reach, true);
