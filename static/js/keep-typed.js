// Choosing a language loads the page again. This carries over what was typed or ticked, except passwords.

const KEY = "typed";
const ticks = (field) => field.type === "radio" || field.type === "checkbox";
const nameOf = (field) => (ticks(field) ? `${field.name}=${field.value}` : field.name);
const stateOf = (field) => (ticks(field) ? field.checked : field.value);

// A live table's controls are left out, as the server draws them and a change is a move.
function fields() {
  const all = [...document.querySelectorAll("input[name], select[name], textarea[name]")];
  const live = (field) => field.closest("[data-mark]") && field.type !== "text";
  return all.filter((field) => !["hidden", "password"].includes(field.type) && !field.readOnly && !live(field));
}

function keep() {
  // Words that the page suggested are not kept, so that they come in the new language.
  const own = fields().filter((field) => field.type !== "text" || field.value !== field.defaultValue || field.form?.querySelector("[role=alert]"));
  sessionStorage.setItem(KEY, JSON.stringify(own.map((field) => [nameOf(field), stateOf(field)])));
}

function restore() {
  const kept = new Map(JSON.parse(sessionStorage.getItem(KEY)));
  sessionStorage.removeItem(KEY);
  for (const field of fields()) {
    const state = kept.get(nameOf(field));
    if (state === undefined || state === stateOf(field) || (field.type === "radio" && !state)) continue;
    field[ticks(field) ? "checked" : "value"] = state;
    if (field.type !== "text") field.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

function ifStorageIsAllowed(step) {
  try {
    step();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

addEventListener("submit", ({ target }) => target.matches(".languages") && ifStorageIsAllowed(keep));
ifStorageIsAllowed(restore);
