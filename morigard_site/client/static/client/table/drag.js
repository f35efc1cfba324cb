const THRESHOLD_PX = 8;

/**
 * Let a card be dragged to a sector. A press that hardly moves stays a click.
 * @param {HTMLElement} handle
 * @param {{onLift: () => void, onDrop: (sector: number) => void}} listener
 */
export function makeDraggable(handle, { onLift, onDrop }) {
  handle.addEventListener("pointerdown", (down) => {
    if (down.button !== 0) return;
    const ended = new AbortController();
    const { signal } = ended;
    let lifted = false;
    /** @type {HTMLElement | undefined} */
    let target;

    /** @param {PointerEvent} event */
    function move({ clientX, clientY }) {
      const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
      if (!lifted && Math.hypot(dx, dy) < THRESHOLD_PX) return;
      if (!lifted) onLift();
      lifted = true;
      handle.classList.add("dragged");
      handle.style.translate = `${dx}px ${dy}px`;
      target?.classList.remove("aimed");
      target = /** @type {HTMLElement | undefined} */ (
        document.elementsFromPoint(clientX, clientY).find((under) => under.matches(".sector.open"))
      );
      target?.classList.add("aimed");
    }

    /** @param {PointerEvent} event */
    function release(event) {
      ended.abort();
      target?.classList.remove("aimed");
      if (target && event.type === "pointerup") onDrop(Number(target.dataset.sector));
      handle.classList.remove("dragged");
      handle.style.translate = "";
    }

    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", release, { signal });
  });
}
