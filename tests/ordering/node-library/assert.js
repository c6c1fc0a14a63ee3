// host: node
const assert = require('assert');
const outcome = (work) => { try { work(); return 'passes'; } catch (error) { return `${error.name} ${error.code} ${error.operator}`; } };
const cycle = () => { const object = {}; object.self = object; return object; };
for (const [a, b] of [[1, '1'], [NaN, NaN], [0, -0], [[1, [2]], [1, [2]]], [[1], { 0: 1 }], [{ a: 1 }, { a: '1' }], [{ a: undefined }, {}],
  [new Set([{}, 1]), new Set([1, {}])], [new Map([[1, 2]]), new Map([[1, 3]])], [new Date(0), new Date(1)], [/a/g, /a/g],
  [new Error('a'), new Error('b')], [cycle(), cycle()], [Object.create(null), {}], [Buffer.from('a'), Buffer.from('b')]])
  console.log(['equal', 'strictEqual', 'deepEqual', 'deepStrictEqual'].map((name) => outcome(() => assert[name](a, b))).join(' | '));
const fail = () => { throw new TypeError('boom'); };
for (const wanted of [undefined, TypeError, RangeError, /boom/, /other/, { message: /^b/ }, { name: 'Error' }, () => true])
  console.log(outcome(() => assert.throws(fail, wanted)));
console.log([() => assert(0), () => assert.throws(() => {}), () => assert.doesNotThrow(fail), () => assert.match('a', /b/),
  () => assert.strict.equal(1, '1'), () => assert.ifError(0), () => assert.ok(0, new RangeError()), assert.fail].map(outcome).join('\n'));
assert.rejects(async () => {}).catch((error) => console.log(error.message));
