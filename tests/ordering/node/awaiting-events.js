// host: node
// events.once and events.on, beside a chain of promises.
const { EventEmitter, on, once } = require('node:events');
const emitter = new EventEmitter();
once(emitter, 'item').then((values) => console.log('once', values.join()));
once(emitter, 'never').catch((error) => console.log('once failed', error));
(async () => {
  for await (const [item] of on(emitter, 'item')) console.log('item', item);
})().catch((error) => console.log('loop failed', error, emitter.eventNames().length));
emitter.emit('item', 1, 2);
emitter.emit('item', 3);
emitter.emit('error', 'broken');
let chain = Promise.resolve();
for (let turn = 1; turn < 7; turn++) chain = chain.then(() => console.log('turn', turn));
