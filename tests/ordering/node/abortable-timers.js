// host: node
// A promised timer with a signal takes extra turns, and AbortSignal.timeout keeps nothing alive.
const { setTimeout: sleep, setInterval: every } = require('node:timers/promises');
const count = (tag, turns) => {
  let chain = Promise.resolve();
  for (let turn = 1; turn <= turns; turn++) chain = chain.then(() => console.log(tag, turn));
};
(async () => {
  const controller = new AbortController();
  sleep(1000, 0, { signal: controller.signal }).catch((error) => console.log(error.name, error.code, error.cause));
  controller.abort('why');
  count('turn', 7);
  await sleep(1, 0, { signal: controller.signal }).catch((error) => console.log('already', error.name));
  try {
    for await (const value of every(100, 'beat', { signal: AbortSignal.timeout(250) })) console.log(value);
  } catch (error) {
    console.log(error.name, error.cause.name);
  }
  AbortSignal.timeout(50).onabort = () => console.log('never');
})();
