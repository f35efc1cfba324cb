// Keeps the strongest hands in step with the format in the form, and fetches them once the solver has them.
const PAUSE_MS = 700;
const MAX_PAUSE_MS = 15_000;
const FIELDS = ["sets", "budget"];

const form = /** @type {HTMLFormElement} */ (document.getElementById("season_form"));
const panel = /** @type {HTMLElement} */ (document.getElementById("strongest-hands"));
const shown = /** @type {HTMLElement} */ (panel.querySelector(".found"));
const unreachable = /** @type {HTMLElement} */ (panel.querySelector(".unreachable"));
let timer = 0;
let latest = 0;
let lastText = "";

/** The format as it is typed, or the stored one if it can no longer change. */
function query() {
  if (!form.elements.namedItem("budget")) return panel.dataset.stored;
  const values = new FormData(form);
  return new URLSearchParams(FIELDS.flatMap((name) => values.getAll(name).map((value) => [name, String(value)])));
}

async function fetchHands() {
  const response = await fetch(`${panel.dataset.url}?${query()}`);
  // A redirect leads to the sign-in page.
  return response.ok && !response.redirected ? response.text() : null;
}

async function update(pause = PAUSE_MS) {
  clearTimeout(timer);
  const number = ++latest;
  const text = await fetchHands().catch(() => null);
  if (number !== latest) return;
  unreachable.hidden = text !== null;
  if (text !== null) {
    if (text !== lastText) shown.innerHTML = text;
    shown.classList.remove("stale");
    lastText = text;
  }
  if (text === null || shown.querySelector("[data-working]"))
    timer = setTimeout(() => update(Math.min(pause * 1.3, MAX_PAUSE_MS)), pause);
}

form.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement && FIELDS.includes(target.name))) return;
  latest++;
  shown.classList.add("stale");
  clearTimeout(timer);
  timer = setTimeout(update, PAUSE_MS);
});
// By then the browser has put back what was typed before Back or a reload.
addEventListener("pageshow", () => update());
