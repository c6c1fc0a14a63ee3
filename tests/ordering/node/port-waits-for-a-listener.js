// host: node
// Messages wait until someone listens, and only a listener keeps the process alive.
const { port1, port2 } = new MessageChannel();
port1.postMessage('first');
console.log('has ref', port2.hasRef());
setTimeout(() => {
  port2.once('message', (text) => console.log(text));
  console.log('has ref', port2.hasRef());
}, 10);
process.on('exit', () => console.log('exit', port2.hasRef()));
