// host: node
// Each line says whether two values are equal to deepEqual, deepStrictEqual and isDeepStrictEqual, in both orders.
const assert = require('node:assert');
const { isDeepStrictEqual } = require('node:util');

function holds(check, a, b) {
  try {
    return check(a, b) !== false;
  } catch (error) {
    return error.code === 'ERR_ASSERTION' ? false : error.name;
  }
}
function compare(name, a, b) {
  const checks = [assert.deepEqual, assert.deepStrictEqual, isDeepStrictEqual];
  console.log(name, checks.map((check) => `${holds(check, a, b)}/${holds(check, b, a)}`).join(' '));
}
/** Compares what `make` gives for `one` with itself made again, and with what it gives for each of the others. */
function vary(name, make, one, ...others) {
  compare(`${name}, alike:`, make(one), make(one));
  others.forEach((other, index) => compare(`${name}, unlike ${index + 1}:`, make(one), make(other)));
}
const hide = (object, key, value) => Object.defineProperty(object, key, { value });
const symbol = Symbol('s');

vary('URL', (text) => new URL(text), 'http://a.test/', 'http://b.test/', 'http://a.test/#b', 'HTTP://A.test');
vary('URL in a set', (text) => new Set([{ url: new URL(text) }]), 'http://a.test/', 'http://b.test/');
vary('URL with a property', (x) => Object.assign(new URL('http://a.test/'), { x }), 1, 2);
vary('URLSearchParams', (text) => new URLSearchParams(text), 'a=1&b=2', 'a=1', 'b=2&a=1');
vary('Headers', (fields) => new Headers(fields), { a: '1', b: '2' }, { a: '1' }, { b: '2', a: '1' });
vary('FormData', (value) => { const form = new FormData(); form.append('a', value); return form; }, '1', '2');
vary('Request', (url) => new Request(url), 'http://a.test/', 'http://b.test/');
vary('Response', (status) => new Response(null, { status }), 200, 404);
vary('Blob', (args) => new Blob(...args), [['a']], [['b']], [['ab']], [['a'], { type: 'a/b' }]);
vary('File', (args) => new File(...args), [['a'], 'n', { lastModified: 1 }], [['ab'], 'n', { lastModified: 1 }],
  [['a'], 'm', { lastModified: 1 }], [['a'], 'n', { lastModified: 2 }]);
vary('TextDecoder', (args) => new TextDecoder(...args), ['utf-8'], ['utf-16le'], ['utf-8', { fatal: true }], ['utf-8', { ignoreBOM: true }]);
vary('TextEncoder', () => new TextEncoder());
vary('AbortSignal', (make) => make(), () => AbortSignal.abort(1), () => AbortSignal.abort(2), () => new AbortController().signal);
vary('AbortController', (aborts) => { const c = new AbortController(); if (aborts) c.abort(1); return c; }, false, true);
vary('Event', (args) => new Event(...args), ['a'], ['b'], ['a', { bubbles: true }]);
vary('CustomEvent', (detail) => new CustomEvent('a', { detail }), 1, 2);
vary('EventTarget', () => new EventTarget());
vary('DOMException', (args) => new DOMException(...args), ['m', 'AbortError'], ['n', 'AbortError'], ['m', 'TimeoutError']);

vary('Number', Object, 0, -0, 1, '0', false);
vary('NaN', Object, NaN);
vary('String', Object, 'a', 'b');
vary('Boolean', Object, true, false);
vary('Symbol', Object, symbol, Symbol('s'));
vary('Number with valueOf', (n) => hide(Object(n), 'valueOf', () => 0), 1, 2);
vary('Date', (time) => new Date(time), 0, 1);
vary('invalid Date', (time) => new Date(time), NaN, 0);
vary('Date with valueOf', (time) => hide(new Date(time), 'valueOf', () => 0), 1, 2);
vary('RegExp', (args) => new RegExp(...args), ['a'], ['b'], ['a', 'g']);
vary('lastIndex', (lastIndex) => Object.assign(/a/g, { lastIndex }), 0, 1, '0');
vary('RegExp with toString', (text) => hide(new RegExp(text), 'toString', () => ''), 'a', 'b');

vary('Error', (args) => new Error(...args), ['m'], ['n'], ['m', { cause: undefined }], ['m', { cause: 1 }]);
vary('cause', (cause) => new Error('m', { cause }), { a: 1 }, { a: 2 }, { a: '1' });
vary('AggregateError', (errors) => new AggregateError(errors, 'm'), [1], [2], []);
vary('kind of error', (Kind) => new Kind('m'), TypeError, RangeError);

vary('ArrayBuffer', (bytes) => new Uint8Array(bytes).buffer, [1, 2], [1, 3], [1]);
vary('DataView', (args) => new DataView(new Uint8Array([1, 2, 1]).buffer, ...args), [0, 1], [1, 1], [2, 1], [0, 2]);
vary('Buffer', Buffer.from, 'ab', 'ac', 'a');
vary('Float64Array', (n) => Float64Array.of(n), 0, -0, 1);
vary('Float64Array of NaN', (n) => Float64Array.of(n), NaN);
vary('kind of view', (Kind) => Kind.from([1]), Uint8Array, Int8Array, Buffer);
vary('view with a property', (x) => Object.assign(Uint8Array.of(1), { x }), 1, 2);

vary('Set', (items) => new Set(items), [1, { a: 1 }], [{ a: 1 }, 1], ['1', { a: 1 }], [1, { a: 2 }], [1]);
vary('Map', (pairs) => new Map(pairs), [[1, 2]], [[1, 3]], [['1', 2]], [[1, '2']], [[2, 1]]);
vary('Set with an iterator', (item) => hide(new Set([item]), Symbol.iterator, () => [].values()), 1, 2);
vary('WeakMap', () => new WeakMap());
vary('WeakSet', () => new WeakSet());
vary('WeakRef', (target) => new WeakRef(target), assert, process);
vary('Promise', (value) => Promise.resolve(value), 1);
vary('iterator', (items) => items.values(), [1], [2]);

vary('primitive', (value) => value, 0, -0, '0', null, Object(0));
vary('function', () => () => {});
compare('function and its text:', holds, String(holds));
vary('holes', (make) => make(), () => [undefined], () => new Array(1), () => [null]);
vary('symbol key', (value) => ({ [symbol]: value }), 1, 2);
vary('prototype', Object.create, Object.prototype, null, { a: 1 });
vary('tag', (tag) => hide({}, Symbol.toStringTag, tag), 'a', 'b');
vary('cycle', (x) => { const object = { x }; object.self = object; return object; }, 1, 2);
for (const make of [() => new Date(0), () => new Set(), () => new Map(), () => Object(1), () => /a/, () => new ArrayBuffer(1), () => []]) {
  const prototype = Object.getPrototypeOf(make());
  compare(`${prototype.constructor.name} and an imitation:`, make(), Object.create(prototype));
}
