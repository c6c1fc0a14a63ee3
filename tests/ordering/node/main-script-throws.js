// host: node
// What becomes of the ticks of a main script that throws.
process.on('uncaughtException', (error) => console.log('uncaught', error));
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
setImmediate(() => console.log('immediate'));
throw 'main';
