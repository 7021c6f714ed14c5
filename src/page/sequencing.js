// Keeps asynchronous work from overlapping.

/**
 * Calls that come while `work` runs cause one more run after it, and wait for that.
 * @param {() => Promise<void>} work
 */
export function coalesced(work) {
  /** @type {Promise<void> | undefined} */
  let running;
  let again = false;
  const run = async () => {
    try {
      while (again) {
        again = false;
        await work();
      }
    } finally {
      running = undefined;
    }
  };
  return () => {
    again = true;
    return (running ??= run());
  };
}

/** Runs each task when those before it have ended, in any way. */
export function queue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @template T @param {() => Promise<T>} task */
  const enqueue = (task) => {
    const done = last.then(task, task);
    last = done;
    return done;
  };
  return enqueue;
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
