// host: node
// A port delivers what arrives while it is being emptied, and each end closes in a turn of its own.
const { port1, port2 } = new MessageChannel();
port2.on('message', (number) => {
  console.log('message', number);
  process.nextTick(() => console.log('tick'));
  if (number < 3) port1.postMessage(number + 1);
  else port1.close();
});
port1.on('close', () => console.log('port1 closed'));
port2.on('close', () => console.log('port2 closed'));
port1.postMessage(1);
(function turn(number) {
  console.log('turn', number);
  if (number < 3) setImmediate(turn, number + 1);
})(0);
