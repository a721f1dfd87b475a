// Counts down from the server's figure, so a phone whose clock is wrong still shows the right wait.

const ends = new WeakMap();

const linkToTheDeal = (words) => Object.assign(document.createElement("a"), { href: "/daily/", textContent: words });

function tick() {
  for (const clock of document.querySelectorAll("[data-seconds]")) {
    if (!ends.has(clock)) ends.set(clock, Date.now() + clock.dataset.seconds * 1000);
    const left = Math.ceil((ends.get(clock) - Date.now()) / 1000);
    const parts = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
    if (left > 0) clock.textContent = parts.map((part) => String(part).padStart(2, "0")).join(":");
    else if (!clock.firstElementChild) clock.replaceChildren(linkToTheDeal(clock.dataset.ready));
  }
}

setInterval(tick, 1000);
document.addEventListener("htmx:afterSettle", tick);
tick();
