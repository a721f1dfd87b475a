// Shrinks the middle of the table, the sentence and the magic cards until each is clear of its neighbours. How much room
// they take depends on the names, the language and the TV's own font.
// Old TV browsers run this: nothing newer than Chromium 68.

const tv = document.querySelector(".tv");
// Each of these is sized by its --fit, and is drawn as these pieces.
const SHRINKING = {
  "#middle": ".pile p, .played > *, .under, .stamp, .bubble, .due, .shout, .shown, .verdict > *",
  ".talk": "#say, #earlier p",
  "#magic": "li",
};
const NEIGHBOURS = ".seat > :not(.laid):not(:empty), .seat .portrait, .seat .card, .seat .laid > *, .coming li > *, .voice > *";
const SIZES = [1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65];

const boxes = (within, selector) => Array.from(within.querySelectorAll(selector), (one) => one.getBoundingClientRect());
const overlap = (a, b) => Math.min(a.right, b.right) > Math.max(a.left, b.left) && Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top);

// It measures an unseen copy in which nothing moves, so a card that is only flying past does not count.
function fit() {
  const still = tv.cloneNode(true);
  still.classList.add("still");
  tv.after(still);
  const neighbours = boxes(still, NEIGHBOURS);
  const sizes = Object.entries(SHRINKING).map(([selector, pieces]) => {
    const part = still.querySelector(selector);
    const isClearAt = (size) => {
      part.style.setProperty("--fit", size);
      return !boxes(part, pieces).some((piece) => neighbours.some((neighbour) => overlap(piece, neighbour)));
    };
    return [selector, SIZES.find(isClearAt) || SIZES[SIZES.length - 1]];
  });
  still.remove();
  for (const [selector, size] of sizes) tv.querySelector(selector).style.setProperty("--fit", size);
}

new MutationObserver(fit).observe(tv, { childList: true, subtree: true });
fit();
