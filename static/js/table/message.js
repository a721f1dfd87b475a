// The table shows one message at a time. This tells the style sheet which of those on offer matters most.

const talk = document.querySelector(".talk"), felt = document.querySelector(".felt");
const advice = document.getElementById("advice");
const MOST_URGENT_FIRST = {
  hint: "#advice p",
  warning: ".warning",
  tip: ".table:not([data-layout~=asking]) #tips:not([hidden]) .tip:not([hidden])", // a request needs the room
};
const step = () => document.querySelector("[name=step]")?.value;

function choose() {
  if (advice.firstElementChild && advice.firstElementChild.dataset.step !== step()) advice.textContent = "";
  const [kind = ""] = Object.entries(MOST_URGENT_FIRST).find(([, selector]) => document.querySelector(selector)) ?? [];
  felt.dataset.message = kind;
}

const changes = new MutationObserver(choose);
changes.observe(talk, { childList: true, subtree: true, attributeFilter: ["hidden"] });
changes.observe(document.getElementById("controls"), { childList: true });
changes.observe(document.querySelector(".table"), { attributeFilter: ["data-layout"] });
document.addEventListener("moved", () => (advice.textContent = ""));
choose();
