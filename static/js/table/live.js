// Keeps the table up to date: from the socket, or by polling while there is none.
// `htmx` is the library's own global, which templates/htmx.html loads.

import { isOutdatedBy } from "../reload.js";
import { unspoilt } from "../showdown.js";
import { openSocket } from "../socket.js";

const offline = document.getElementById("offline");
const poller = document.getElementById("poll");
export const swap = (frame) => htmx.swap(poller, frame, { swapStyle: "none" });

export const socket = openSocket(
  document.querySelector("[data-socket]").dataset.socket,
  (frame) => {
    offline.hidden = true;
    if (!isOutdatedBy(frame)) swap(unspoilt(frame, swap));
  },
  () => htmx.trigger(document.body, "poll"),
);

poller.addEventListener("htmx:configRequest", (event) => {
  if (socket.isOpen()) event.preventDefault();
  event.detail.parameters.seen = document.getElementById("version").textContent;
  event.detail.parameters.release = document.getElementById("release").textContent;
});

poller.addEventListener("htmx:beforeSwap", (event) => {
  // Once the socket is back, a late answer could only be older than what it has sent.
  if (socket.isOpen() || isOutdatedBy(event.detail.serverResponse)) event.preventDefault();
});

document.addEventListener("htmx:beforeSwap", ({ detail, defaultPrevented }) => {
  const isFrame = detail.shouldSwap && !defaultPrevented && detail.serverResponse.includes('hx-swap-oob="innerHTML" data-mark');
  if (isFrame) detail.serverResponse = unspoilt(detail.serverResponse, swap);
});

poller.addEventListener("htmx:afterRequest", (event) => {
  offline.hidden = event.detail.successful || socket.isOpen();
});

// The seat has gone, or a sign-in in another tab has made this page's form token stale.
document.addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.xhr.status === 403 || (detail.xhr.status === 404 && detail.elt === poller)) location.reload();
});

// When the next game is dealt, go with the others. A page opened afterwards stays on this result.
document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  const link = detail.shouldSwap && detail.target.id === "onward" && detail.target.querySelector("a");
  if (link) location.assign(link.href);
});

// Posts a form with these values. If that fails, the socket may be dead too, so it is reopened.
export function post(form, values) {
  htmx.ajax("POST", form.action, { source: form, values, swap: "none" }).catch(() => {
    offline.hidden = false;
    socket.reconnect();
  });
}

// This listens for clicks, because Safari 15 does not say which button submitted a form.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button[form=act]:enabled");
  if (!button) return;
  event.preventDefault();
  post(button.form, { do: button.value });
});

// A part that has not changed is left alone, with its ticks, focus and animation.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const { mark } = detail.fragment.dataset;
  if (!mark) return;
  detail.shouldSwap = mark !== detail.target.dataset.mark;
  detail.target.dataset.mark = mark;
});
