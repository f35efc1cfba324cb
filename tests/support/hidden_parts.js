// Lists what a player cannot see of the table, or cannot press. `needed` selects what else must be in the window.
(needed) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const shown = (element) => element.checkVisibility({ visibilityProperty: true });
  const describe = (element) => `${element.className || element.tagName} "${element.textContent.slice(0, 30)}"`;

  function inWindow(element) {
    const { top, right, bottom, left } = element.getBoundingClientRect();
    return shown(element) && top >= 0 && left >= 0 && right <= innerWidth + 0.5 && bottom <= innerHeight + 0.5;
  }

  // Tries the middle, and a point towards each side.
  function coverOf(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const allowed = (hit) => element.contains(hit) || (element.matches(".sector") && hit.closest(".clash"));
    return [[0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.2], [0.5, 0.8]]
      .map(([across, down]) => document.elementFromPoint(x + width * across, y + height * down))
      .find((hit) => hit && !allowed(hit));
  }

  // What lets presses through still hides what is under it.
  const overlays = all(".banner, .clash");
  for (const overlay of overlays) overlay.style.pointerEvents = "auto";

  const wanted = [".sector", ...needed];
  const required = all([...wanted, ".sector > .card .value", ".rack.mine .value"].join());
  const controls = all("a, button").filter(shown);
  const faults = [
    ...wanted.filter((selector) => !all(selector).length).map((selector) => `no ${selector}`),
    ...required.filter((element) => !inWindow(element)).map((element) => `${describe(element)} is out of sight`),
    ...[...new Set([...required, ...controls])]
      .filter(coverOf)
      .map((element) => `${describe(element)} is under ${describe(coverOf(element))}`),
    ...(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : []),
  ];

  for (const overlay of overlays) overlay.style.pointerEvents = "";
  return faults;
}
