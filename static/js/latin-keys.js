// Makes shortcuts and table codes work on any keyboard layout.
// Old TV browsers run this too: nothing newer than Chromium 68.

// The key that was pressed, in lower case. On a layout with no Latin letters, such as Russian, it is the
// Latin letter printed on the same key. A key of the top row is its digit, even where that needs Shift, as on AZERTY.
export function latinKey(event) {
  const key = (event.key || "").toLowerCase(), place = /^Key([A-Z])$/.exec(event.code);
  const digit = /^Digit(\d)$/.exec(event.code);
  if (digit && !event.shiftKey && !/^[a-z\d]$/.test(key)) return digit[1];
  if (!place) return key;
  const otherScript = /^[\p{L}\p{M}]+$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  // Greek and Hebrew put punctuation on Q, and still give Q's key code. Dvorak does not.
  const displaced = /^\p{P}$/u.test(key) && event.keyCode === place[1].charCodeAt(0);
  return otherScript || displaced ? place[1].toLowerCase() : key;
}

// An input method types its own text, and cancelling the key does not stop it.
const isComposing = (event) => event.isComposing || event.keyCode === 229;

// A table code is in Latin letters, whatever the keyboard.
export function typeLetter(event, field) {
  const letter = latinKey(event);
  if (isComposing(event) || !/^[a-z]$/.test(letter) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  field.focus();
  field.setRangeText(letter.toUpperCase(), field.selectionStart, field.selectionEnd, "end");
}

// The letters on the keys that an input method has taken. A keyboard on a screen names no keys, so this stays null.
let taken = null;

document.addEventListener("keydown", (event) => {
  if (event.target.id !== "code") return;
  if (!isComposing(event)) return typeLetter(event, event.target);
  if (/^Key[A-Z]$/.test(event.code)) taken = (taken || "") + event.code.slice(3);
  if (event.code === "Backspace" && taken) taken = taken.slice(0, -1);
});

// Full-width letters become plain ones, and another script becomes the letters on the keys that made it.
document.addEventListener("compositionend", ({ target, data }) => {
  if (target.id !== "code") return;
  const plain = data.normalize("NFKC").replace(/[\s']/g, ""), end = target.selectionEnd;
  const letters = /^[a-z]*$/i.test(plain) || taken === null ? plain : taken;
  if (taken) taken = "";
  if (letters !== data && target.value.slice(0, end).endsWith(data)) target.setRangeText(letters, end - data.length, end, "end");
});
