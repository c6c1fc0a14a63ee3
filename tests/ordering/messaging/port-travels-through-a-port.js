// A port sent over a channel arrives as a new object in a frozen list, and still reaches its twin.
const carrier = new MessageChannel();
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => console.log('twin got', data);
carrier.port2.onmessage = ({ data, ports }) => {
  console.log(ports.length, Object.isFrozen(ports), data.port === ports[0]);
  ports[0].postMessage('hello');
  queueMicrotask(() => console.log('microtask'));
};
carrier.port1.postMessage({ port: port2 }, [port2]);
