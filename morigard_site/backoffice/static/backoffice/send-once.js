// A code works once, so the second half of a double click would be refused, and its answer would be the one shown.

const DOUBLE_CLICK_MS = 2000;
let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  if (performance.now() - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt = performance.now();
});
