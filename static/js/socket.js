// Keeps a WebSocket open, and notices within seconds when one has died without closing.
// Old TV browsers run this too: nothing newer than Chromium 68.

const FIRST_PING_MS = 4000, REPLY_TIMEOUT_MS = 2500, CONNECT_TIMEOUT_MS = 10000, POLL_INTERVAL_MS = 700;
const NEW_COOKIE_MS = 400;
const GONE = 4404, TOO_MANY = 4429; // the server's close codes

// Signing in from another tab closes this socket a moment before the browser has its new cookie.
function reloadOnceAdmitted(tries) {
  setTimeout(async () => {
    const admitted = await fetch(location.href, { method: "HEAD" }).then(({ ok }) => ok, () => false);
    if (admitted || tries === 1) location.reload();
    else reloadOnceAdmitted(tries - 1);
  }, NEW_COOKIE_MS);
}

// `poll` is called again and again while there is no socket. While there is one, <html> has data-connected.
export function openSocket(path, onFrame, poll) {
  const page = document.documentElement;
  let socket = null, connected = false, failures = 0, pingMs = FIRST_PING_MS, nextTry, nextPing, deadline;

  function disconnect() {
    [nextTry, nextPing, deadline].forEach(clearTimeout);
    deadline = null;
    connected = false;
    pingMs = FIRST_PING_MS;
    delete page.dataset.connected;
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function retryLater(event) {
    disconnect();
    failures += 1;
    const wait = event && event.code === TOO_MANY ? 20000 : Math.min(failures * 400, 4000);
    // The wait is random, so that every screen does not reach a restarted server at once.
    nextTry = setTimeout(connect, wait * (0.5 + Math.random()));
    poll();
  }

  function connect() {
    disconnect();
    try {
      socket = new WebSocket(location.origin.replace("http", "ws") + path + "?language=" + page.lang);
    } catch (refused) {
      return retryLater();
    }
    deadline = setTimeout(retryLater, CONNECT_TIMEOUT_MS);
    socket.onclose = onClose;
    socket.onmessage = onMessage;
  }

  function onClose(event) {
    if (event.code !== GONE) return retryLater(event);
    clearInterval(polling);
    disconnect();
    document.body.style.display = "none"; // the cards may no longer be this browser's to see
    reloadOnceAdmitted(3);
  }

  function onMessage(event) {
    clearTimeout(deadline);
    deadline = null;
    const pong = /^pong (\d+)$/.exec(event.data); // with the seconds until the next ping
    if (pong) pingMs = pong[1] * 1000;
    if (!connected || pong) pingLater();
    if (!connected) page.dataset.connected = "";
    connected = true;
    failures = 0;
    if (!pong) onFrame(event.data);
  }

  function pingLater() {
    clearTimeout(nextPing);
    nextPing = setTimeout(() => send("ping"), pingMs);
  }

  const isOpen = () => connected && socket.readyState === WebSocket.OPEN;

  // The server answers every message, so no answer means that the connection is dead. A move serves as a ping.
  function send(text) {
    if (isOpen()) socket.send(text);
    if (pingMs === FIRST_PING_MS) pingLater(); // only a pong can end a longer wait
    deadline = deadline || setTimeout(retryLater, REPLY_TIMEOUT_MS);
  }

  function moveTo(nextPath) {
    path = nextPath;
    connect();
  }

  const polling = setInterval(() => connected || poll(), POLL_INTERVAL_MS);
  addEventListener("offline", retryLater);
  addEventListener("online", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();

  return { isOpen, send, moveTo, reconnect: connect };
}
