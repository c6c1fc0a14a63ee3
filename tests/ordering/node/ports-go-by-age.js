// host: node
// The poll phase visits ports in the order they were made, and the close phase goes backwards.
const { port1: a, port2: b } = new MessageChannel();
const { port1: c, port2: d } = new MessageChannel();
for (const [name, port] of Object.entries({ d, c, b, a })) {
  port.addEventListener('message', ({ data }) => console.log(name, data));
  port.addEventListener('close', () => console.log('close', name));
}
c.postMessage(1);
d.postMessage(2);
a.postMessage(3);
b.postMessage(4);
c.postMessage(5);
setImmediate(() => {
  a.close();
  c.close();
});
