// events.once and events.on.
'use strict';
const abortError = require('./abort_error');

/** @typedef {{signal?: import('./binding').Signal, close?: string[]}} Options */
/** @typedef {Record<string, Function>} Source An EventEmitter or an EventTarget. */

/**
 * Gives the function that stops listening.
 * @param {Source} source @param {string} name @param {Options} options
 * @param {(args: unknown[]) => void} hear @param {(error: unknown) => void} fail @param {() => void} [end]
 */
function listen(source, name, { signal, close = [] }, hear, fail, end) {
  if (signal?.aborted) throw abortError(signal);
  const isEmitter = typeof source.on === 'function';
  /** @type {[string, Function | undefined][]} */
  const listeners = [[name, (/** @type {unknown[]} */ ...args) => hear(args)]];
  if (isEmitter && name !== 'error') listeners.push(['error', fail]);
  for (const each of close) listeners.push([each, end]);
  const abort = () => signal && fail(abortError(signal));
  for (const pair of listeners) source[isEmitter ? 'on' : 'addEventListener'](...pair);
  signal?.addEventListener('abort', abort);
  return () => {
    for (const pair of listeners) source[isEmitter ? 'removeListener' : 'removeEventListener'](...pair);
    signal?.removeEventListener('abort', abort);
  };
}

/** It is async as well, for the turns that Node's takes. @param {Source} source @param {string} name @param {Options} [options] */
exports.once = async function once(source, name, options = {}) {
  if (options.signal?.aborted) throw abortError(options.signal);
  return new Promise((resolve, reject) => {
    /** @param {Function} settle */
    const stopping = (settle) => (/** @type {unknown} */ value) => {
      stop();
      settle(value);
    };
    const stop = listen(source, name, { signal: options.signal }, stopping(resolve), stopping(reject));
  });
};

/** @param {Source} source @param {string} name @param {Options} [options] */
exports.on = function on(source, name, options = {}) {
  /** @type {unknown[][]} */
  const heard = [];
  /** @type {{resolve: Function, reject: Function}[]} */
  const askers = [];
  /** @type {unknown[]} */
  const failures = [];
  let isOver = false;

  /** @param {unknown[]} value */
  function hear(value) {
    if (askers.length === 0) heard.push(value);
    askers.shift()?.resolve({ value, done: false });
  }
  /** @param {unknown} error */
  function fail(error) {
    if (askers.length === 0) failures.push(error);
    askers.shift()?.reject(error);
    end();
  }
  function end() {
    stop();
    isOver = true;
    const last = { value: undefined, done: true };
    for (const { resolve } of askers.splice(0)) resolve(last);
    return Promise.resolve(last);
  }
  const stop = listen(source, name, options, hear, fail, end);

  return {
    next() {
      if (heard.length > 0) return Promise.resolve({ value: heard.shift(), done: false });
      if (failures.length > 0) return Promise.reject(failures.pop());
      return isOver ? end() : new Promise((resolve, reject) => askers.push({ resolve, reject }));
    },
    return: end,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
};
