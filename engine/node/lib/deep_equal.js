// https://nodejs.org/api/assert.html#comparison-details
'use strict';

/** @param {unknown} value */
const tagOf = (value) => Object.prototype.toString.call(value);
/** @param {unknown} value @returns {value is object} */
const isObject = (value) => typeof value === 'object' && value !== null;

/** An inherited constructor says what class an object is of. Without one, its prototype does. @param {object} a @param {object} b */
const sameClass = (a, b) =>
  a.constructor !== undefined && !Object.hasOwn(a, 'constructor') ? a.constructor === b.constructor : Object.getPrototypeOf(a) === Object.getPrototypeOf(b);

/** @param {unknown} first @param {unknown} second @param {boolean} isStrict @returns {boolean} */
module.exports = function deepEqual(first, second, isStrict) {
  /** The pairs being compared, which a cycle comes back to. @type {[object, object][]} */
  const open = [];

  /** A view's elements are compared as its hidden state. @param {object} value */
  function keysOf(value) {
    const keys = isStrict ? Reflect.ownKeys(value) : Object.keys(value);
    const elements = ArrayBuffer.isView(value) ? Reflect.get(value, 'length') : 0;
    return keys.slice(elements).filter((key) => Object.prototype.propertyIsEnumerable.call(value, key));
  }

  /** In any order. The two are of one size. @param {object} a @param {object} b @param {SetConstructor | MapConstructor} type */
  function sameEntries(a, b, type) {
    const [entries, others] = [a, b].map((collection) => new Map(Reflect.apply(type.prototype.entries, collection, [])));
    // Only what is not found under its own key has to be searched for.
    for (const [key, value] of entries) {
      if (!others.has(key) || !same(value, others.get(key))) continue;
      entries.delete(key);
      others.delete(key);
    }
    const unmatched = [...others];
    return [...entries].every(([key, value]) => {
      const index = unmatched.findIndex((other) => same(key, other[0]) && (type === Set || same(value, other[1])));
      return index >= 0 && unmatched.splice(index, 1).length > 0;
    });
  }

  /** @param {object} a @param {object} b */
  function sameHiddenState(a, b) {
    if (Array.isArray(a) || Array.isArray(b)) return Array.isArray(a) && Array.isArray(b) && a.length === b.length;
    if (tagOf(a) === '[object Object]' && !(a instanceof Error) && !(b instanceof Error)) return true;
    const [state, other] = [a, b].map((value) => require('./hidden_state')(value, isStrict));
    return (
      state.kind === other.kind &&
      state.exact.every((part, index) => Object.is(part, other.exact[index])) &&
      state.deep.every((part, index) => same(part, other.deep[index])) &&
      ((state.kind !== 'Set' && state.kind !== 'Map') || sameEntries(a, b, state.kind === 'Set' ? Set : Map))
    );
  }

  /** @param {object} a @param {object} b */
  function sameObjects(a, b) {
    if (tagOf(a) !== tagOf(b) || (isStrict && !sameClass(a, b)) || !sameHiddenState(a, b)) return false;
    const [keys, otherKeys] = [keysOf(a), new Set(keysOf(b))];
    return keys.length === otherKeys.size && keys.every((key) => otherKeys.has(key) && same(Reflect.get(a, key), Reflect.get(b, key)));
  }

  /** @param {unknown} a @param {unknown} b @returns {boolean} */
  function same(a, b) {
    if (Object.is(a, b)) return true;
    if (!isObject(a) || !isObject(b)) return !isStrict && !isObject(a) && !isObject(b) && a == b;
    if (open.some((pair) => pair[0] === a && pair[1] === b)) return true;
    open.push([a, b]);
    const result = sameObjects(a, b);
    open.pop();
    return result;
  }

  return same(first, second);
};
