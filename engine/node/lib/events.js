// https://nodejs.org/api/events.html
'use strict';
const { inspect, process, rejectArgument } = require('./binding');

/** @typedef {Function & {listener?: Function}} Listener A wrapper made by `once` holds the real one. */
/** @typedef {string | symbol} Name */
/** @typedef {{byName: Map<Name, Listener[]>, max?: number, warned: Set<Name>}} State */

/** @type {WeakMap<object, State>} */
const states = new WeakMap();
const errorMonitor = Symbol('events.errorMonitor');

/** Made on first use, since an heir need not call the constructor. @param {object} emitter */
function stateOf(emitter) {
  let state = states.get(emitter);
  if (!state) states.set(emitter, (state = { byName: new Map(), warned: new Set() }));
  return state;
}

/** @param {object} emitter @param {Name} name */
const listOf = (emitter, name) => stateOf(emitter).byName.get(name) ?? [];

/** @param {unknown} listener */
function checkListener(listener) {
  if (typeof listener !== 'function') rejectArgument('listener', 'of type function', listener);
}

/** @param {EventEmitter} emitter @param {Name} name @param {Listener} listener @param {boolean} first */
function add(emitter, name, listener, first) {
  checkListener(listener);
  const { byName, warned } = stateOf(emitter);
  if (byName.has('newListener')) emitter.emit('newListener', name, listener.listener ?? listener);
  const list = listOf(emitter, name);
  list.splice(first ? 0 : list.length, 0, listener);
  byName.set(name, list);
  const max = emitter.getMaxListeners();
  if (max > 0 && list.length > max && !warned.has(name)) {
    warned.add(name);
    process.emitWarning(`${list.length} listeners for ${String(name)} may be a leak`, 'MaxListenersExceededWarning');
  }
  return emitter;
}

/** @param {EventEmitter} emitter @param {Name} name @param {Listener} listener @returns {Listener} */
function wrapOnce(emitter, name, listener) {
  checkListener(listener);
  let called = false;
  /** @param {unknown[]} args */
  function wrapper(...args) {
    if (called) return undefined;
    called = true;
    emitter.removeListener(name, wrapper);
    return listener.apply(emitter, args);
  }
  return Object.assign(wrapper, { listener });
}

/** Not a class, so that `EventEmitter.call(this)` works. @constructor */
function EventEmitter() {}

/** @param {Name} name @param {Listener} listener @returns {EventEmitter} */
EventEmitter.prototype.on = function on(name, listener) {
  return add(this, name, listener, false);
};

/** @param {Name} name @param {Listener} listener @returns {EventEmitter} */
EventEmitter.prototype.prependListener = function prependListener(name, listener) {
  return add(this, name, listener, true);
};

/** @param {Name} name @param {Listener} listener @returns {EventEmitter} */
EventEmitter.prototype.once = function once(name, listener) {
  return this.on(name, wrapOnce(this, name, listener));
};

/** @param {Name} name @param {Listener} listener @returns {EventEmitter} */
EventEmitter.prototype.prependOnceListener = function prependOnceListener(name, listener) {
  return this.prependListener(name, wrapOnce(this, name, listener));
};

/** @param {Name} name @param {Listener} listener @returns {EventEmitter} */
EventEmitter.prototype.removeListener = function removeListener(name, listener) {
  checkListener(listener);
  const { byName } = stateOf(this);
  const list = listOf(this, name);
  const index = list.findLastIndex((each) => each === listener || each.listener === listener);
  if (index < 0) return this;
  const [removed] = list.splice(index, 1);
  if (list.length === 0) byName.delete(name);
  if (byName.has('removeListener')) this.emit('removeListener', name, (list.length === 0 && removed.listener) || listener);
  return this;
};

/** @param {Name} [name] @returns {EventEmitter} */
EventEmitter.prototype.removeAllListeners = function removeAllListeners(name) {
  // Those who listen for removals go last, so that they hear of the rest.
  const names = name === undefined ? [...this.eventNames().filter((each) => each !== 'removeListener'), 'removeListener'] : [name];
  for (const each of names) for (const listener of listOf(this, each).toReversed()) this.removeListener(each, listener);
  return this;
};

/** @param {Name} name @param {unknown[]} args @returns {boolean} */
EventEmitter.prototype.emit = function emit(name, ...args) {
  if (name === 'error') this.emit(errorMonitor, ...args);
  const list = listOf(this, name).slice();
  if (name === 'error' && list.length === 0) {
    if (args[0] instanceof Error) throw args[0];
    const error = new Error(`Unhandled error. (${inspect(args[0], 2)})`);
    throw Object.assign(error, { code: 'ERR_UNHANDLED_ERROR', context: args[0] });
  }
  for (const listener of list) listener.apply(this, args);
  return list.length > 0;
};

/** @param {Name} name */
EventEmitter.prototype.rawListeners = function rawListeners(name) {
  return listOf(this, name).slice();
};

/** @param {Name} name */
EventEmitter.prototype.listeners = function listeners(name) {
  return listOf(this, name).map((each) => each.listener ?? each);
};

/** @param {Name} name @param {Listener} [listener] */
EventEmitter.prototype.listenerCount = function listenerCount(name, listener) {
  return listOf(this, name).filter((each) => !listener || each === listener || each.listener === listener).length;
};

/** @returns {Name[]} */
EventEmitter.prototype.eventNames = function eventNames() {
  return [...stateOf(this).byName.keys()];
};

/** @param {number} max @returns {EventEmitter} */
EventEmitter.prototype.setMaxListeners = function setMaxListeners(max) {
  stateOf(this).max = max;
  return this;
};

/** @returns {number} */
EventEmitter.prototype.getMaxListeners = function getMaxListeners() {
  return stateOf(this).max ?? EventEmitter.defaultMaxListeners;
};

EventEmitter.prototype.addListener = EventEmitter.prototype.on;
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;
EventEmitter.defaultMaxListeners = 10;

module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  errorMonitor,
  /** @type {typeof import('./event_promises').once} */
  once: (source, name, options) => require('./event_promises').once(source, name, options),
  /** @type {typeof import('./event_promises').on} */
  on: (source, name, options) => require('./event_promises').on(source, name, options),
});
