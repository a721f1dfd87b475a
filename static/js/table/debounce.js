// After a tap that answers something, the buttons ignore taps for a moment. Otherwise the second tap of a double tap
// could answer whatever has taken their place.

const PAUSE_MS = 600;
// Two people on one device may call at the same moment, so a call begins no pause. Nor does lifting the curtain.
const ANSWERS = "#controls button:not([data-calls]):not([data-lifts]), #hand button, #asks button, #start button, [data-sure]";
const DEBOUNCED = `${ANSWERS}, #controls button, #result button, #result a, .lobby button`;
let paused = false, overtaken = false, timer;

function mark() {
  for (const button of document.querySelectorAll(DEBOUNCED)) {
    if (paused) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
}

function pause() {
  paused = true;
  mark();
  clearTimeout(timer);
  timer = setTimeout(resume, PAUSE_MS);
}

function resume() {
  paused = overtaken = false;
  mark();
}

// The same goes for a page that has just taken the place of the last game's.
if (document.referrer.includes("/table/")) pause();

addEventListener("click", (event) => {
  if (event.shownFor > PAUSE_MS) resume(); // before-paint.js held this tap, which came too late to be a double one
  if (!paused && !event.isTrusted && event.target.matches("[data-sure]")) return; // a key is pressed twice on purpose
  if (!paused || !event.target.closest(DEBOUNCED)) return event.target.closest(ANSWERS) && pause();
  event.preventDefault();
  event.stopPropagation();
  if (overtaken && event.target.closest("#call, [data-calls]")) {
    document.getElementById("note").innerHTML = document.getElementById("too-late").innerHTML;
  }
}, true);

// Under first shout, a new play can arrive just as someone taps Cheat! on the last one. That tap must not call it.
const race = () => document.querySelector("[data-racing]")?.dataset.racing;
let lastRace = race();
document.addEventListener("htmx:oobAfterSwap", () => {
  if (lastRace && race() && race() !== lastRace) {
    overtaken = true;
    pause();
  }
  lastRace = race();
  mark();
});
document.addEventListener("htmx:afterSwap", mark); // part of a result is fetched after the rest
