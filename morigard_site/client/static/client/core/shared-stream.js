/**
 * A browser allows only six connections to a site, so one tab holds the event stream and passes it on to the others.
 * That is the tab which the player opened or looked at last, as it is the least likely to be put to sleep.
 * The tabs agree over a BroadcastChannel, because Web Locks do not exist on plain HTTP.
 * @import { Report } from "./stream.js"
 */
import { sleep } from "./motion.js";
import { MAX_SILENCE_MS, readStream } from "./stream.js";

/** Tabs may claim the stream at the same moment. Each waits this long for a higher claim before it connects. */
const CLAIM_MS = 100;

/** @type {(playerId: string, onReport: (report: Report) => void, signal: AbortSignal) => void} */
export function shareStream(playerId, onReport, signal) {
  const channel = new BroadcastChannel(`morigard.events.${playerId}`);
  /** Set while this tab holds the stream. @type {AbortController | null} */
  let held = null;
  /** Of two tabs that hold the stream, the one with the lower rank lets go. */
  let rank = 0;
  let watchdog = 0;

  async function claim() {
    rank = (document.hidden ? 0 : Date.now()) + Math.random();
    channel.postMessage({ rank });
    if (held) return;
    clearTimeout(watchdog);
    held = new AbortController();
    const released = held.signal;
    await sleep(CLAIM_MS, released);
    readStream((report) => {
      if (released.aborted) return;
      channel.postMessage({ rank, report });
      onReport(report);
    }, released);
  }

  function release() {
    held?.abort();
    held = null;
    clearTimeout(watchdog);
  }

  function leave() {
    if (held) channel.postMessage({ leaving: true });
    release();
  }

  /** @param {MessageEvent<{rank: number, report?: Report} | {leaving: true}>} message */
  channel.onmessage = ({ data }) => {
    if ("leaving" in data) return held || claim();
    if (data.report) onReport(data.report);
    if (held && rank > data.rank) return channel.postMessage({ rank });
    release();
    // A tab that crashes or is put to sleep may not say that it is leaving.
    watchdog = setTimeout(claim, MAX_SILENCE_MS);
  };

  document.addEventListener("visibilitychange", () => document.hidden || claim(), { signal });
  document.addEventListener("freeze", leave, { signal });
  document.addEventListener("resume", claim, { signal });
  addEventListener("pagehide", leave, { signal });
  signal.addEventListener("abort", () => {
    leave();
    channel.close();
  });
  claim();
}
