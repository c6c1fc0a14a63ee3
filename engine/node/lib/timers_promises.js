// https://nodejs.org/api/timers.html#timers-promises-api
'use strict';
const abortError = require('./abort_error');
const { rejectArgument } = require('./binding');
// A copy, since a script may replace those of the `timers` module.
const timers = { ...require('./binding').timers };

/** @typedef {import('./binding').Handle} Handle */
/** @typedef {{signal?: import('./binding').Signal, ref?: boolean}} Options */

/** @param {unknown} delay @param {Options} options */
function check(delay, options) {
  if (delay !== undefined && typeof delay !== 'number') rejectArgument('delay', 'of type number', delay);
  if (typeof options !== 'object' || !options) rejectArgument('options', 'of type object', options);
  if (options.signal?.aborted) throw abortError(options.signal);
}

/**
 * @param {number | undefined} delay @param {Options} options
 * @param {(resolve: Function) => Handle} start @param {(handle: Handle) => void} clear
 */
function wait(delay, options, start, clear) {
  /** @type {(() => void) | undefined} */
  let abort;
  const promise = new Promise((resolve, reject) => {
    check(delay, options);
    const { signal, ref = true } = options;
    const handle = start(resolve);
    if (!ref) handle.unref();
    if (!signal) return;
    abort = () => {
      clear(handle);
      reject(abortError(signal));
    };
    signal.addEventListener('abort', abort);
  });
  if (!abort) return promise;
  // With a signal, Node's settles three turns later. A promise around `finally` takes as many.
  const listener = abort;
  const cleaned = promise.finally(() => options.signal?.removeEventListener('abort', listener));
  return new Promise((resolve, reject) => cleaned.then(resolve, reject)).then();
}

/** @param {number} [delay] @param {unknown} [value] @param {Options} [options] */
function setTimeout(delay, value, options = {}) {
  return wait(delay, options, (resolve) => timers.setTimeout(resolve, delay, value), timers.clearTimeout);
}

/** @param {unknown} [value] @param {Options} [options] */
function setImmediate(value, options = {}) {
  return wait(undefined, options, (resolve) => timers.setImmediate(resolve, value), timers.clearImmediate);
}

/** @param {number} [delay] @param {unknown} [value] @param {Options} [options] */
async function* setInterval(delay, value, options = {}) {
  check(delay, options);
  const { signal, ref = true } = options;
  let owed = 0;
  /** @type {Function | undefined} */
  let wake;
  /** @param {Promise<never>} [failure] */
  const wakeOnce = (failure) => {
    wake?.(failure);
    wake = undefined;
  };
  const interval = timers.setInterval(() => {
    owed++;
    wakeOnce();
  }, delay);
  if (!ref) interval.unref();
  const abort = () => {
    timers.clearTimeout(interval);
    if (signal && wake) wakeOnce(Promise.reject(abortError(signal)));
  };
  signal?.addEventListener('abort', abort);
  try {
    while (!signal?.aborted) {
      if (owed === 0) await new Promise((resolve) => (wake = resolve));
      for (; owed > 0; owed--) yield value;
    }
    throw abortError(signal);
  } finally {
    timers.clearTimeout(interval);
    signal?.removeEventListener('abort', abort);
  }
}

const scheduler = {
  yield: () => setImmediate(),
  wait: (/** @type {number} */ delay, /** @type {Options} */ options) => setTimeout(delay, undefined, options),
};

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
