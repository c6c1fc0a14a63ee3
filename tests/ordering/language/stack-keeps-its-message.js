class Failure extends Error {}
const thrown = (work) => { try { work(); } catch (error) { return error; } };
for (const make of [() => new Error('one'), () => new Error(), () => TypeError('one'), () => new Failure('one'), () => new AggregateError([], 'one'),
  () => thrown(() => null.x), () => thrown(() => JSON.parse('{'))]) {
  const unread = make();
  unread.message = 'changed';
  const read = make();
  const { stack } = read;
  read.name = read.message = 'changed';
  console.log(unread.stack.includes('changed'), read.stack === stack);
}
const frozen = Object.freeze(new Error('one'));
console.log(typeof frozen.stack, Object.isFrozen(frozen), Object.keys(frozen).length);
