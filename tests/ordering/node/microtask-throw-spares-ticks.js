// host: node
// Unlike a tick, a microtask that throws does not cut the draining short.
process.on('uncaughtException', (error) => console.log('uncaught', error));
setImmediate(() => queueMicrotask(() => {
  process.nextTick(() => console.log('tick 1'));
  process.nextTick(() => console.log('tick 2'));
  throw 'microtask';
}));
setImmediate(() => console.log('immediate 2'));
