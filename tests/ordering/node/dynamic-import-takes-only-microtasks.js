// host: node
// import() of a file settles before ticks that were queued from microtasks, and before any immediate.
import('./support/dependency.mjs').then((module) => console.log('imported', module.default));
import('./support/fails.mjs').catch((error) => setImmediate(() => console.log(error.name)));
import('./support/absent.mjs').catch((error) => setTimeout(() => console.log(error.code), 50));
setImmediate(() => console.log('immediate'));
let chain = Promise.resolve().then(() => process.nextTick(() => console.log('tick')));
for (let turn = 2; turn < 13; turn++) chain = chain.then(() => console.log('turn', turn));
