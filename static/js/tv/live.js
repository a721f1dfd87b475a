// Keeps the TV up to date, and follows the players to their next game.
// Old TV browsers cannot parse htmx, so this swaps the parts itself: nothing newer than Chromium 68.

import { isOutdatedBy } from "../reload.js";
import { unspoilt } from "../showdown.js";
import { openSocket } from "../socket.js";

const slot = (name) => document.getElementById(name);
const tv = document.querySelector("[data-table]");
let table = tv.dataset.table;
let polling = false;

const show = (frame) => isOutdatedBy(frame) || swap(unspoilt(frame, swap));

function swap(frame) {
  slot("offline").hidden = true;
  const parts = document.createElement("div");
  parts.innerHTML = frame;
  for (const part of parts.children) {
    const target = slot(part.id);
    if (!target || target.dataset.mark === part.dataset.mark) continue;
    target.dataset.mark = part.dataset.mark;
    if (part.id === "jump" && !part.innerHTML) continue; // it fades by itself, and the next play must not cut it short
    target.innerHTML = part.innerHTML;
  }
  const onward = slot("onward").textContent;
  if (onward && onward !== table) {
    table = tv.dataset.table = onward;
    slot("version").textContent = slot("version").dataset.mark = "";
    socket.moveTo(`/table/${table}/tv/socket/`);
  }
}

function poll() {
  if (polling) return;
  polling = true;
  const request = new XMLHttpRequest();
  const showing = `seen=${slot("version").textContent}&release=${slot("release").textContent}`;
  request.open("GET", `/table/${table}/tv/poll/?language=${document.documentElement.lang}&${showing}`);
  request.timeout = 4000;
  request.onloadend = () => {
    polling = false;
    if (socket.isOpen()) return;
    if (request.status === 403) location.reload(); // the table is locked, and this TV has lost its pass
    if (request.status === 200) show(request.responseText);
    slot("offline").hidden = request.status === 200 || request.status === 204;
  };
  request.send();
}

// A remote has only arrows and OK.
document.addEventListener("keydown", (event) => {
  const switches = Array.from(document.querySelectorAll(".voice input, .voice a")), at = switches.indexOf(event.target);
  if (event.keyCode >= 37 && event.keyCode <= 40) switches[(at + 1) % switches.length].focus();
  if (event.keyCode === 13 && at >= 0 && !event.target.href) event.target.click();
});

slot("jump").textContent = ""; // it was before this page opened
const socket = openSocket(`/table/${table}/tv/socket/`, show, poll);
