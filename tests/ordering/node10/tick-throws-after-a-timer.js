// host: node10
// After a timer list, the draining starts again when a tick throws.
process.on('uncaughtException', (error) => console.log('uncaught', error));
setTimeout(() => {
  process.nextTick(() => { throw 'tick 1'; });
  process.nextTick(() => console.log('tick 2'));
  setImmediate(() => console.log('immediate'));
}, 1);
