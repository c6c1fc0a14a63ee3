// host: node
// What an EventTarget's listener throws is thrown again in the next tick.
process.on('uncaughtException', (error) => console.log('uncaught', error));
const target = new EventTarget();
target.addEventListener('ping', () => { throw 'first'; });
target.addEventListener('ping', () => console.log('second listener'));
process.nextTick(() => console.log('earlier tick'));
target.dispatchEvent(new Event('ping'));
console.log('dispatched');
