// Says when the table is waiting for you: in the tab's title, and with a buzz.

const title = document.title, next = document.getElementById("next");
let buzzedAt = null;

function check() {
  const waiting = next.querySelector(".yours"), step = document.querySelector("[name=step]")?.value;
  document.title = waiting ? `● ${document.querySelector("[data-your-move]").dataset.yourMove} · ${title}` : title;
  if (!waiting || step === buzzedAt) return;
  buzzedAt = step;
  // Against bots your move comes every second or two, so the buzz is very short.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(document.querySelector("[data-family]") ? 120 : 12);
}

new MutationObserver(check).observe(next, { childList: true });
check();
