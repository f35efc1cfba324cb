const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** Ends early if the signal fires. @type {(ms: number, signal?: AbortSignal) => Promise<void>} */
export function sleep(ms, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", wake);
  });
}

const skipMotion = () => reduced.matches || document.hidden;

/** A pause between animations, skipped with reduced motion. @param {number} ms */
export const motionPause = (ms) => (skipMotion() ? Promise.resolve() : sleep(ms));

/** A pause to read something, kept even with reduced motion. @param {number} ms */
export const readingPause = (ms) => (document.hidden || ms <= 0 ? Promise.resolve() : sleep(ms));

/** @type {(element: Element | null, frames: Keyframe[] | PropertyIndexedKeyframes, ms: number, easing?: string) => Promise<void>} */
export function animate(element, frames, ms, easing = "cubic-bezier(.2, .8, .3, 1)") {
  if (!skipMotion()) element?.animate(frames, { duration: ms, easing });
  return motionPause(ms);
}

/** Turn a card over, changing it while it is edge-on. @type {(element: Element, change: () => void) => Promise<void>} */
export async function flip(element, change) {
  const turned = (/** @type {number} */ angle) => `perspective(700px) rotateY(${angle}deg) scale(${angle ? 1.18 : 1})`;
  await animate(element, { transform: [turned(0), turned(90)] }, 170, "ease-in");
  change();
  await animate(element, { transform: [turned(-90), turned(0)] }, 300);
}

/** Sparks fly from the middle of a positioned element. @type {(element: Element, sparks?: number, radius?: number) => void} */
export function burst(element, sparks = 14, radius = 110) {
  if (skipMotion()) return;
  for (let n = 0; n < sparks; n++) {
    const spark = element.appendChild(document.createElement("i"));
    spark.className = "spark";
    const [angle, distance] = [(2 * Math.PI * n) / sparks, radius * (0.55 + Math.random() * 0.6)];
    const frames = {
      translate: ["0 0", `${Math.cos(angle) * distance}px ${Math.sin(angle) * distance}px`],
      scale: [1.6, 1, 0],
      rotate: ["0deg", "180deg"],
    };
    spark.animate(frames, { duration: 500 + radius * 3, easing: "ease-out" }).onfinish = () => spark.remove();
  }
}

/** Make a change, and slide the children that it displaces. @type {(parent: Element, change: () => void) => void} */
export function slideChildren(parent, change) {
  const before = [...parent.children].map((child) => ({ child, from: child.getBoundingClientRect() }));
  change();
  for (const { child, from } of before) {
    const to = child.getBoundingClientRect();
    animate(child, { translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] }, 400);
  }
}
