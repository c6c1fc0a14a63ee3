// An endless exchange of messages does not starve a timer.
const { port1, port2 } = new MessageChannel();
let spinning = true;
port1.onmessage = () => (spinning ? port2.postMessage(0) : console.log('stopped'));
port2.postMessage(0);
setTimeout(() => {
  spinning = false;
  console.log('timer');
}, 20);
