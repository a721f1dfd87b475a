// Every way of moving through a review sets the slider, which fetches that play.

const slider = document.getElementById("at");

function go(at, scroll) {
  slider.value = at;
  slider.dispatchEvent(new Event("input"));
  if (scroll) slider.closest("section").scrollIntoView({ block: "start" });
}

slider.addEventListener("input", () => {
  for (const end of ["x1", "x2"]) document.getElementById("cursor").setAttribute(end, slider.value);
});

document.addEventListener("click", (event) => {
  const { by, at } = event.target.dataset;
  if (by) go(slider.valueAsNumber + Number(by));
  if (!at) return;
  event.preventDefault();
  go(at, true);
  slider.focus({ preventScroll: true });
});

// After the last lie comes the first again.
document.getElementById("next-lie")?.addEventListener("click", () => {
  const lies = [...document.querySelectorAll("[data-lie]")].map((mark) => Number(mark.dataset.lie));
  go(lies.find((at) => at > slider.valueAsNumber) ?? lies[0]);
});

document.getElementById("chart").addEventListener("click", (event) => {
  const box = event.currentTarget.getBoundingClientRect();
  go(Math.round(((event.clientX - box.left) / box.width) * slider.max), true);
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && event.target !== slider && !event.altKey && !event.metaKey) go(slider.valueAsNumber + by);
});

document.addEventListener("htmx:afterSwap", (event) => {
  if (event.target.id !== "turn") return;
  document.getElementById("told").textContent = document.querySelector(".telling").textContent;
  const query = new URLSearchParams(location.search);
  query.set("at", slider.value);
  history.replaceState(null, "", `?${query}`);
});
