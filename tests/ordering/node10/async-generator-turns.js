// host: node10
// An async generator awaits at its end, and awaits each value of a `yield*`.
let chain = Promise.resolve();
for (let turn = 1; turn < 13; turn++) chain = chain.then(() => console.log('turn', turn));
const generator = (async function* () {
  yield* (async function* () { yield 1; })();
  console.log('delegated');
})();
generator.next().then(() => console.log('first'));
generator.next().then(() => console.log('done'));
