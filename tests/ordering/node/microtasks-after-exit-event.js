// host: node
// At a natural end, promise jobs from an exit listener still run.
process.on('exit', () => {
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
  console.log('exit');
});
