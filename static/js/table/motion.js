// Slides the cards of your hand to their new places, and new ones in from the pile.
// Only the pictures move: the checkboxes are in place at once, so no tap has to wait.

const labels = () => [...document.querySelectorAll("#hand label")];
const still = matchMedia("(prefers-reduced-motion: reduce)");
let before = new Map();

function slide() {
  if (still.matches) return;
  const middle = document.getElementById("middle").getBoundingClientRect();
  const pile = { x: middle.x + middle.width / 3, y: middle.y + middle.height / 3 };
  // A pile that was lost arrives after the verdict.
  const wait = document.querySelector(".reveal") ? 300 : 0;
  let arrivals = 0;
  for (const [label, to] of labels().map((label) => [label, label.getBoundingClientRect()])) {
    const was = before.get(label.control.id), from = was ?? pile;
    const start = { transform: `translate(${from.x - to.x}px, ${from.y - to.y}px)`, opacity: was ? 1 : 0, offset: 0 };
    const delay = was ? 0 : wait + Math.min(arrivals++ * 30, 400);
    label.lastElementChild.animate([start], { duration: 300, delay, easing: "ease-out", fill: "backwards" });
  }
}

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (detail.target.id !== "hand") return;
  before = new Map(labels().map((label) => [label.control.id, label.getBoundingClientRect()]));
});
new MutationObserver(slide).observe(document.getElementById("hand"), { childList: true });
if (document.querySelector("[data-sound=deal]")) slide();
