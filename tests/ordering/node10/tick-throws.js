// host: node10
// A tick that throws leaves the others for the next draining.
process.on('uncaughtException', (error) => console.log('uncaught', error));
setImmediate(() => {
  process.nextTick(() => { throw 'tick 1'; });
  process.nextTick(() => console.log('tick 2'));
  Promise.resolve().then(() => console.log('promise'));
  setImmediate(() => console.log('nested immediate'));
});
setImmediate(() => console.log('immediate 2'));
