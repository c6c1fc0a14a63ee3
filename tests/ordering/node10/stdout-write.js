// host: node10
// Pieces of a line join up, and a write's callback is a tick.
process.nextTick(() => console.log('earlier tick'));
process.stdout.write('a', () => console.log('written'));
process.stdout.write(Buffer.from('b\nc'));
Promise.resolve().then(() => console.log('promise'));
console.log('d');
