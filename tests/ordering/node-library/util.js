// host: node
const util = require('util');
console.log(util.format('%s:%d:%i:%j', 'a', 1.5, 1.5, { a: [1] }, 'rest'), util.inspect({ a: { b: {} } }, { depth: 0 }));
console.log({ custom: { [util.inspect.custom]: () => 'shown' } }, util.isDeepStrictEqual([1], [1]));
const own = Object.assign(() => {}, { [util.promisify.custom]: () => 'own' });
console.log(util.promisify(own)(), util.promisify(setTimeout) === require('timers/promises').setTimeout);
util.callbackify(async (value) => value)(1, (...outcome) => console.log(outcome));
util.callbackify(() => Promise.reject(null))((error) => console.log(error.code));
const start = process.hrtime();
setTimeout(() => console.log(process.hrtime(start)[1] > 15e6), 20);
