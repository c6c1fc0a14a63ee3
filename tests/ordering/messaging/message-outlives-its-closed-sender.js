// Closing a port does not take back what it has sent, and it sends nothing more.
const { port1, port2 } = new MessageChannel();
port2.onmessage = ({ data }) => console.log('arrived', data);
port1.postMessage(1);
port1.close();
port1.postMessage(2);
setTimeout(() => console.log('end'), 200);
