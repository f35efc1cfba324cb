// Asks before the page is left with something entered and not saved.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

// Browsers fill passwords in by themselves, and ticking rows of a list is no work to keep.
const NOT_WORK = "[type=hidden], [type=submit], [type=password], .actions *, .action-select, #action-toggle";

let question = "";
let answersPost = false;
let leaving = false;

/**
 * @param {string} text The question.
 * @param {boolean} refused Whether the page answers a POST. Its fields then start with what was sent and not saved.
 */
export function guardUnsavedWork(text, refused) {
  question = text;
  answersPost = refused;
  // Safari on iOS never shows the browser's own warning, so links and forms ask by themselves.
  document.addEventListener("click", (event) => {
    if (!leavesPage(event)) return;
    if (confirmLeaving()) allowLeaving();
    else event.preventDefault();
  });
  addEventListener("beforeunload", (event) => {
    if (!leaving && unsavedForms().length) event.preventDefault();
    leaving = false;
  });
}

/** Whether nothing would be lost, or the user agrees to lose it. @param {HTMLFormElement} [sent] */
export function confirmLeaving(sent) {
  return unsavedForms().every((form) => form === sent) || confirm(question);
}

/** Spare the next navigation the browser's own warning. */
export function allowLeaving() {
  leaving = true;
}

/** @param {MouseEvent} event */
function leavesPage(event) {
  const link = event.target instanceof Element ? event.target.closest("a[href]") : null;
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return false;
  return !link.matches("[target], [download], [href^='#']");
}

function unsavedForms() {
  return [...document.querySelectorAll("main form[method=post]")].filter((form) => {
    const fields = /** @type {Field[]} */ ([...form.querySelectorAll(`:is(input, textarea, select):not(${NOT_WORK})`)]);
    return (
      form.hasAttribute("data-unsaved") || fields.some((field) => isEdited(field) || (answersPost && isFilled(field)))
    );
  });
}

/** @param {Field} field */
function isEdited(field) {
  if (field instanceof HTMLSelectElement) {
    const options = [...field.options];
    if (field.multiple) return options.some((option) => option.selected !== option.defaultSelected);
    return field.value !== (options.find((option) => option.defaultSelected) ?? options[0])?.value;
  }
  return isTickBox(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

/** @param {Field} field */
function isFilled(field) {
  return !isTickBox(field) && field.value !== "";
}

/** @param {Field} field @returns {field is HTMLInputElement & {type: "checkbox" | "radio"}} */
function isTickBox(field) {
  return field.type === "checkbox" || field.type === "radio";
}
