// A screen celebrates once a game. A podium that is drawn again takes up its confetti where it had got to.
// Old TV browsers run this too: nothing newer than Chromium 68.

const slot = document.getElementById("result"), tv = document.querySelector("[data-table]");
let celebration = {};
try {
  celebration = JSON.parse(sessionStorage.celebration);
} catch (error) {
  // There has been none, or this browser stores nothing.
}

function begin(game) {
  celebration = { game, began: Date.now() };
  try {
    sessionStorage.celebration = JSON.stringify(celebration);
  } catch (error) {
    // Then it is remembered only until the page is left.
  }
}

function celebrate() {
  const game = tv ? tv.dataset.table : location.pathname;
  if (!slot.querySelector(".podium")) return;
  if (celebration.game !== game) return begin(game);
  const seconds = (Date.now() - celebration.began) / 1000;
  for (const piece of slot.querySelectorAll(".confetti i, .step-1 .figure")) {
    piece.style.animationDelay = `${parseFloat(getComputedStyle(piece).animationDelay) - seconds}s`;
  }
}

new MutationObserver(celebrate).observe(slot, { childList: true });
celebrate();
