// Applies this browser's own settings as classes on <html>, where style sheets and other scripts read them.
// It must run before the first paint, so it is the one script that is not a module.
// Old TV browsers run this too: nothing newer than Chromium 68.
"use strict";
{
  const DEFAULTS = { sound: true, "tv-sound": true, shortcuts: true };
  const classes = document.documentElement.classList;

  function stored() {
    try {
      return JSON.parse(localStorage.getItem("preferences")) || {};
    } catch (blocked) {
      return {};
    }
  }

  function set(name, on) {
    classes.toggle(name, on);
    try {
      localStorage.setItem("preferences", JSON.stringify(Object.assign(stored(), { [name]: on })));
    } catch (blocked) {
      // The choice lasts as long as this page.
    }
  }

  for (const [name, on] of Object.entries(Object.assign({}, DEFAULTS, stored()))) classes.toggle(name, on);

  document.addEventListener("DOMContentLoaded", () => {
    for (const box of document.querySelectorAll("[data-preference]")) {
      box.checked = classes.contains(box.dataset.preference);
      box.addEventListener("change", () => set(box.dataset.preference, box.checked));
    }
  });
}

// A touch screen is shown the keyboard's settings only once a real keyboard is used.
document.addEventListener("keydown", function (event) {
  if (event.key === "Tab") document.documentElement.classList.add("has-keyboard");
});
