// https://nodejs.org/api/assert.html#comparison-details
'use strict';

/** @param {unknown} value */
const tagOf = (value) => Object.prototype.toString.call(value);

/** What an object holds besides its own enumerable properties, as lists to compare in order. @param {object} value */
function contents(value) {
  if (Array.isArray(value)) return [value.length];
  if (value instanceof RegExp) return [String(value), value.lastIndex];
  if (value instanceof Error) return [value.name, value.message, value.cause];
  if (value instanceof ArrayBuffer) return [new Uint8Array(value)];
  return [Date, Number, String, Boolean].some((type) => value instanceof type) ? [value.valueOf()] : [];
}

/** @param {unknown} first @param {unknown} second @param {boolean} isStrict @returns {boolean} */
module.exports = function deepEqual(first, second, isStrict) {
  /** The pairs being compared, which a cycle comes back to. @type {[object, object][]} */
  const open = [];

  /** @param {object} value */
  const keysOf = (value) =>
    (isStrict ? Reflect.ownKeys(value) : Object.keys(value)).filter((key) => Object.prototype.propertyIsEnumerable.call(value, key));

  /** In any order. @param {Iterable<unknown>} a @param {Iterable<unknown>} b */
  function sameMembers(a, b) {
    const unmatched = [...b];
    for (const member of a) {
      const index = unmatched.findIndex((other) => same(member, other));
      if (index < 0) return false;
      unmatched.splice(index, 1);
    }
    return unmatched.length === 0;
  }

  /** @param {object} a @param {object} b */
  function sameObjects(a, b) {
    if (tagOf(a) !== tagOf(b) || (isStrict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b))) return false;
    if (a instanceof WeakMap || a instanceof WeakSet || a instanceof Promise) return false;
    if ((a instanceof Map || a instanceof Set) && !sameMembers(a, /** @type {Iterable<unknown>} */ (b))) return false;
    const [keys, otherKeys] = [keysOf(a), new Set(keysOf(b))];
    const otherContents = contents(b);
    return (
      keys.length === otherKeys.size &&
      contents(a).every((part, index) => same(part, otherContents[index])) &&
      keys.every((key) => otherKeys.has(key) && same(Reflect.get(a, key), Reflect.get(b, key)))
    );
  }

  /** @param {unknown} a @param {unknown} b @returns {boolean} */
  function same(a, b) {
    if (Object.is(a, b)) return true;
    if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return !isStrict && Object(a) !== a && Object(b) !== b && a == b;
    if (open.some((pair) => pair[0] === a && pair[1] === b)) return true;
    open.push([a, b]);
    const result = sameObjects(a, b);
    open.pop();
    return result;
  }

  return same(first, second);
};
