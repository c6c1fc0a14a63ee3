// host: node
// Each call is given something that detaches the buffer when it is converted, called or read.
const calls = {
  at: (array, one) => array.at(one),
  copyWithin: (array, one) => array.copyWithin(0, one),
  'copyWithin nothing': (array, one) => array.copyWithin(0, one, 1),
  'fill value': (array, one) => array.fill(one),
  'fill end': (array, one) => array.fill(0, 0, one),
  includes: (array, one) => array.includes(undefined, one),
  indexOf: (array, one) => array.indexOf(undefined, one),
  lastIndexOf: (array, one) => array.lastIndexOf(undefined, one),
  join: (array, one) => array.join(one),
  map: (array, one) => array.map(one.valueOf),
  filter: (array, one) => array.filter(one.valueOf),
  sort: (array, one) => array.sort(one.valueOf).length,
  toSorted: (array, one) => array.toSorted(one.valueOf).length,
  'set offset': (array, one) => array.set([1], one),
  'set element': (array, one) => array.set([one, 2]),
  slice: (array, one) => array.slice(one),
  'slice nothing': (array, one) => array.slice(one, 1).length,
  subarray: (array, one) => array.subarray(one),
  'with index': (array, one) => array.with(one, 0),
  'with value': (array, one) => array.with(0, one),
  iteration: (array, one) => Array.from(array.values(), one.valueOf),
  'buffer slice': (array, one) => array.buffer.slice(one),
  'buffer transfer': (array, one) => array.buffer.transfer(one),
  'DataView get': (array, one) => new DataView(array.buffer).getInt8(one),
  'DataView set': (array, one) => new DataView(array.buffer).setInt8(0, one),
  'new DataView': (array, one) => new DataView(array.buffer, one),
  'new array': (array, one) => new Uint8Array(array.buffer, 0, one),
};
for (const type of [DataView, Uint8Array]) {
  calls[`prototype of ${type.name}`] = (array, one) =>
    Reflect.construct(type, [array.buffer], Object.defineProperty(function () {}.bind(), 'prototype', { get: one.valueOf }));
}
for (const [name, call] of Object.entries(calls)) {
  const array = Float64Array.of(3, 2, 1);
  const detach = () => { if (!array.buffer.detached) array.buffer.transfer(); return 1; };
  try {
    console.log(name, String(call(array, { valueOf: detach, toString: detach })));
  } catch (error) {
    console.log(name, error.name);
  }
}
