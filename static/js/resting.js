// After a tap that answers something, the buttons rest, so that the second tap of a double tap cannot answer
// whatever has taken their place.
{
  const REST = 600;
  const ANSWERS = "#controls button, #asks button, #start button, [data-sure]";
  const RESTING = `${ANSWERS}, #result button, #result a`;
  let resting = false;

  function mark() {
    for (const button of document.querySelectorAll(RESTING)) {
      if (resting) button.setAttribute("aria-disabled", "true");
      else button.removeAttribute("aria-disabled");
    }
  }

  addEventListener("click", (event) => {
    if (resting && event.target.closest(RESTING)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target.closest(ANSWERS)) {
      resting = true;
      mark();
      setTimeout(() => { resting = false; mark(); }, REST);
    }
  }, true);

  document.addEventListener("htmx:oobAfterSwap", mark);
}
