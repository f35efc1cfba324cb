// Keeps what staff have entered in any form of the admin. A form needs nothing of its own for this.

import { filesIn, keepFiles, restoreFiles } from "./kept-files.js";
import { allowLeaving, confirmLeaving, guardUnsavedWork } from "./unsaved.js";

const DOUBLE_CLICK_MS = 2000;
const CHECK_TIMEOUT_MS = 15_000;

const notSent = /** @type {HTMLDialogElement} */ (document.getElementById("not-sent"));
const { sessionUrl = "", leaveQuestion = "", answersPost } = notSent.dataset;

const filesRestored = restoreFiles();
guardUnsavedWork(leaveQuestion, answersPost !== undefined);

// The server sends its question open, so that it works without scripts.
const question = document.getElementById("question");
if (question instanceof HTMLDialogElement) {
  question.close();
  question.showModal();
}

/** @type {"idle" | "checking" | "sending"} */
let stage = "idle";
let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  // A field named "method" or "action" hides the form's property of that name.
  const method = event.submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
  if (stage === "sending" || method === "dialog" || event.defaultPrevented) return;
  if (method !== "post" || !form.closest("main, #question")) {
    if (confirmLeaving()) allowLeaving();
    else event.preventDefault();
    return;
  }
  event.preventDefault();
  if (stage === "checking" || performance.now() - sentAt < DOUBLE_CLICK_MS) return;
  // The question's form carries the values of the one that led to it.
  if (form.closest("#question") || confirmLeaving(form)) send(form, event.submitter);
});

/** @param {HTMLFormElement} form @param {HTMLElement | null} submitter */
async function send(form, submitter) {
  stage = "checking";
  await filesRestored;
  const obstacle = await checkSession(form);
  if (obstacle) {
    stage = "idle";
    explain(obstacle, () => send(form, submitter));
    return;
  }
  await keepFiles(form);
  stage = "sending";
  sentAt = performance.now();
  allowLeaving();
  form.requestSubmit(submitter);
  stage = "idle";
}

/**
 * Say why the form would be turned away with its contents lost, if it would.
 * Otherwise renew its CSRF token, which logging in again has changed.
 * @param {HTMLFormElement} form
 */
async function checkSession(form) {
  try {
    const response = await fetch(sessionUrl, { redirect: "manual", signal: AbortSignal.timeout(CHECK_TIMEOUT_MS) });
    if (response.type === "opaqueredirect") return "ended";
    if (!response.ok) return "unreachable";
    const session = await response.json();
    const bytes = filesIn(form).reduce((sum, { file }) => sum + file.size, 0);
    if (bytes > session.max_body_bytes) return "too-large";
    for (const token of document.getElementsByName("csrfmiddlewaretoken")) {
      token.setAttribute("value", session.csrf_token);
    }
    return null;
  } catch {
    return "unreachable";
  }
}

/** @param {string} reason @param {() => void} sendAgain */
function explain(reason, sendAgain) {
  for (const line of notSent.querySelectorAll("[data-reason]")) {
    line.toggleAttribute("hidden", line.getAttribute("data-reason") !== reason);
  }
  notSent.querySelector("[value=again]")?.toggleAttribute("hidden", reason === "too-large");
  notSent.returnValue = "";
  notSent.onclose = () => notSent.returnValue === "again" && sendAgain();
  notSent.showModal();
}
