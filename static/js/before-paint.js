// What must run before the first paint. It is the one script that is not a module.
// Old TV browsers run this too: nothing newer than Chromium 68.
"use strict";

// Applies this browser's own settings as classes on <html>, where style sheets and other scripts read them.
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

  document.addEventListener("change", ({ target }) => {
    if (target.dataset.preference) set(target.dataset.preference, target.checked);
  }, true);
  document.addEventListener("DOMContentLoaded", () => {
    for (const box of document.querySelectorAll("[data-preference]")) box.checked = classes.contains(box.dataset.preference);
  });
}

// On a slow line, a page is shown before its modules have run. A tap that needs them is held, and made when they have.
// Someone who sees nothing happen taps again, so only the last is kept, and the last that opens a dialog.
{
  const held = { action: null, dialog: null };
  let shownAt = Infinity;
  requestAnimationFrame(() => (shownAt = performance.now()));

  function hold(event) {
    const button = event.target.closest("button");
    if (!button) return;
    // A table's forms would post, but without the claim that fits the cards, or the second tap that confirms.
    const worksAlone = button.form && button.type === "submit" && !document.querySelector("[data-socket]");
    const kind = button.dataset.opens ? "dialog" : "action";
    if (held[kind]) held[kind].button.removeAttribute("aria-busy");
    held[kind] = worksAlone ? null : { button, shownFor: event.timeStamp - shownAt };
    if (worksAlone) return;
    button.setAttribute("aria-busy", "true");
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener("click", hold, true);
  // On the window, this comes after the listeners of htmx and the modules.
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("click", hold, true);
    for (const { button, shownFor } of Object.values(held).filter(Boolean)) {
      button.removeAttribute("aria-busy");
      const tap = new MouseEvent("click", { bubbles: true, cancelable: true });
      if (!button.disabled) button.dispatchEvent(Object.assign(tap, { shownFor }));
    }
  });
}

// A touch screen is shown the keyboard's settings only once a real keyboard is used.
document.addEventListener("keydown", function (event) {
  if (event.key === "Tab") document.documentElement.classList.add("has-keyboard");
});
