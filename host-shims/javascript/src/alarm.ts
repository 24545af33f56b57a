// Calls back after a delay, without the millisecond or more that `setTimeout` adds to a delay of none.

const LONGEST_TIMEOUT = 2 ** 31 - 1;

/** Returns a function that cancels the call. */
export function setAlarm(delay: number, ring: () => void): () => void {
  if (delay > 0) {
    const timer = setTimeout(ring, Math.min(Math.ceil(delay), LONGEST_TIMEOUT));
    return () => clearTimeout(timer);
  }
  if (typeof setImmediate === "function") {
    const immediate = setImmediate(ring);
    return () => clearImmediate(immediate);
  }
  const { port1, port2 } = new MessageChannel();
  port1.addEventListener("message", () => {
    port1.close();
    ring();
  });
  port1.start();
  port2.postMessage(undefined);
  return () => port1.close();
}
