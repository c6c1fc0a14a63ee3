// host: node
const EventEmitter = require('events');
function Old() { EventEmitter.call(this); }
require('util').inherits(Old, EventEmitter);
const emitter = new Old();
const say = (name) => function (...args) { console.log(name, this === emitter, args.join()); };
const [a, b] = [say('a'), say('b')];
emitter.on('removeListener', (name, listener) => console.log('removed', name, listener === b));
emitter.on('newListener', (name) => console.log('new', name));
emitter.on('x', () => emitter.off('x', a)).on('x', a).prependOnceListener('x', b);
console.log(emitter.listenerCount('x'), emitter.listeners('x')[0] === b, emitter.rawListeners('x')[0] === b);
console.log(emitter.emit('x', 1, 2), emitter.emit('x'), emitter.emit('y'), emitter.eventNames());
emitter.removeAllListeners();
try { emitter.emit('error', 'text'); } catch (error) { console.log(error.code, error.message); }
try { emitter.on('x', 1); } catch (error) { console.log(error.code); }
process.on('warning', (warning) => console.log(warning.name));
emitter.setMaxListeners(1).on('x', a).on('x', a).on('x', a);
