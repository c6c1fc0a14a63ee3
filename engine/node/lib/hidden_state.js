// What built-in objects hold besides their own enumerable properties, as far as Node's comparisons see it. They do not
// see into URLSearchParams, Headers, FormData, Request or Response, nor the bytes of a Blob.
'use strict';
const { decodeLatin1 } = require('./binding');

/**
 * `read` gives a list to compare in order, and throws for an object that only inherits from the type.
 * @typedef {object} Kind
 * @property {string} name The name of the type's global.
 * @property {(value: object, type: Function) => unknown[]} read
 * @property {boolean} [isStrictOnly] Node keeps this state under symbols, which a loose comparison skips.
 */

/** Calls the type's own getters and methods, whatever the object has put before them. @param {string[]} names @returns {Kind['read']} */
const members = (...names) => (value, type) =>
  names.map((name) => {
    const member = Reflect.get(type.prototype, name, value);
    return typeof member === 'function' ? member.call(value) : member;
  });

/** Such an object equals only itself. @returns {unknown[]} */
const unique = () => [Symbol()];

/** @type {Kind[]} */
const kinds = [
  { name: 'Set', read: members('size') },
  { name: 'Map', read: members('size') },
  { name: 'Date', read: members('getTime') },
  { name: 'RegExp', read: (value, type) => [...members('source', 'flags')(value, type), Reflect.get(value, 'lastIndex')] },
  { name: 'ArrayBuffer', read: (value) => [decodeLatin1(/** @type {ArrayBuffer} */ (value))] },
  { name: 'Error', read: (value) => [Object.hasOwn(value, 'cause')] },
  ...['Number', 'String', 'Boolean', 'Symbol'].map((name) => ({ name, read: members('valueOf') })),
  ...['WeakMap', 'WeakSet', 'Promise'].map((name) => ({ name, read: unique })),
  { name: 'URL', read: members('href') },
  { name: 'File', read: members('size', 'type', 'name', 'lastModified'), isStrictOnly: true },
  { name: 'Blob', read: members('size', 'type'), isStrictOnly: true },
  { name: 'TextDecoder', read: members('encoding', 'fatal', 'ignoreBOM'), isStrictOnly: true },
  { name: 'AbortSignal', read: members('aborted'), isStrictOnly: true },
  { name: 'CustomEvent', read: members('type'), isStrictOnly: true },
  { name: 'Event', read: members('type'), isStrictOnly: true },
];

/** These may be objects, and are compared in depth. @type {Record<string, string[] | undefined>} */
const deepProperties = { Error: ['name', 'message', 'cause', 'errors'], AbortSignal: ['reason'], CustomEvent: ['detail'] };

/** @param {ArrayBufferView} view @param {boolean} isStrict @returns {unknown[]} */
function viewState(view, isStrict) {
  if (isStrict || !(view instanceof Float32Array || view instanceof Float64Array)) return [decodeLatin1(view)];
  // Loosely, the two zeros are equal and NaN equals nothing.
  return view.includes(NaN) ? unique() : [view.join()];
}

/**
 * @param {object} value @param {boolean} isStrict
 * @returns {{kind: string, exact: unknown[], deep: unknown[]}} The parts of `exact` must be the very same values.
 */
module.exports = function hiddenState(value, isStrict) {
  if (ArrayBuffer.isView(value)) return { kind: 'view', exact: viewState(value, isStrict), deep: [] };
  for (const { name, read, isStrictOnly } of kinds) {
    const type = Reflect.get(globalThis, name);
    if ((isStrictOnly && !isStrict) || typeof type !== 'function' || !(value instanceof type)) continue;
    try {
      return { kind: name, exact: read(value, type), deep: (deepProperties[name] ?? []).map((key) => Reflect.get(value, key)) };
    } catch {
      break;
    }
  }
  return { kind: '', exact: [], deep: [] };
};
