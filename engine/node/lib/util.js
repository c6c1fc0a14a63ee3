// https://nodejs.org/api/util.html
'use strict';
const binding = require('./binding');

const custom = Symbol.for('nodejs.util.promisify.custom');

/** Node marks these few of its own with `promisify.custom`. @param {Function} original */
function builtInPromiseForm(original) {
  for (const name of /** @type {const} */ (['setTimeout', 'setImmediate'])) {
    if (original === binding.timers[name]) return require('./timers_promises')[name];
  }
  return undefined;
}

/** @param {Function & {[custom]?: Function}} original */
function promisify(original) {
  if (typeof original !== 'function') binding.rejectArgument('original', 'of type function', original);
  /** @this {unknown} @param {unknown[]} args */
  function promised(...args) {
    return new Promise((resolve, reject) => {
      /** @param {unknown} error @param {unknown} value */
      const settle = (error, value) => (error ? reject(error) : resolve(value));
      original.call(this, ...args, settle);
    });
  }
  Object.defineProperty(promised, 'name', { value: original.name });
  return original[custom] ?? builtInPromiseForm(original) ?? Object.defineProperty(promised, custom, { value: promised });
}
promisify.custom = custom;

/** @param {(...args: unknown[]) => Promise<unknown>} original */
function callbackify(original) {
  /** @this {unknown} @param {unknown[]} args */
  return function withCallback(...args) {
    const last = args.pop();
    if (typeof last !== 'function') binding.rejectArgument('last argument', 'of type function', last);
    const callback = last.bind(this);
    /** @param {unknown} reason */
    const asError = (reason) =>
      reason || Object.assign(new Error('Promise was rejected with falsy value'), { code: 'ERR_FALSY_VALUE_REJECTION', reason });
    original.apply(this, args).then(
      (value) => binding.process.nextTick(callback, null, value),
      (reason) => binding.process.nextTick(callback, asError(reason)),
    );
  };
}

/** @param {Function} heir @param {Function} parent */
function inherits(heir, parent) {
  Object.defineProperty(heir, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(heir.prototype, parent.prototype);
}

/** @param {unknown} value @param {{depth?: number | null} | boolean} [options] @param {number | null} [depth] */
function inspect(value, options, depth = 2) {
  const chosen = typeof options === 'object' && options?.depth !== undefined ? options.depth : depth;
  return binding.inspect(value, chosen ?? Infinity);
}
inspect.custom = Symbol.for('nodejs.util.inspect.custom');

/** @param {unknown} a @param {unknown} b */
const isDeepStrictEqual = (a, b) => require('./deep_equal')(a, b, true);

module.exports = { callbackify, format: binding.format, inherits, inspect, isDeepStrictEqual, promisify };
