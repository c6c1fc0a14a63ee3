// host: node10
// An immediate that throws is followed by no draining.
process.on('uncaughtException', (error) => console.log('uncaught', error));
setImmediate(() => {
  process.nextTick(() => console.log('tick 1'));
  setImmediate(() => console.log('nested'));
  throw 1;
});
setImmediate(() => {
  process.nextTick(() => console.log('tick 2'));
  throw 2;
});
