// Keeps the screen on where the browser allows: not on plain http. Old TV browsers run this too.
{
  function stayAwake() {
    if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => {}); // low battery
  }

  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
}
