// Typing a code with a remote control: arrows move to the nearest button that way, and OK presses it.
// Old TV browsers run this: nothing newer than Chromium 68.

import { typeLetter } from "../latin-keys.js";

const form = document.getElementById("keypad");
const code = form.elements.code;
const WAYS = { 37: [-1, 0], 38: [0, -1], 39: [1, 0], 40: [0, 1] }; // some remotes send only a key code

function centre(element) {
  const box = element.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}

form.addEventListener("click", (event) => {
  if (event.target.type !== "button") return;
  code.value = event.target.value ? code.value + event.target.value : code.value.slice(0, -1);
  if (code.value.length === 4) form.submit();
});

document.addEventListener("keydown", (event) => {
  const way = WAYS[event.keyCode], from = document.activeElement;
  if (from !== code) typeLetter(event, code);
  if (!way || (from === code && way[0] && code.value)) return;
  event.preventDefault();
  const [x, y] = centre(from);
  let nearest = from, least = Infinity;
  for (const other of document.querySelectorAll("button, a, #code")) {
    const [otherX, otherY] = centre(other);
    const ahead = (otherX - x) * way[0] + (otherY - y) * way[1];
    const aside = Math.abs((otherX - x) * way[1] + (otherY - y) * way[0]);
    const distance = ahead + aside * (way[0] ? 20 : 0.3);
    if (ahead > 5 && distance < least) [nearest, least] = [other, distance];
  }
  nearest.focus();
});
