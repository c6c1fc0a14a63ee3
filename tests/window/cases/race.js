document.body.style.background = 'lime';
document.body.append('Racing');
addEventListener('click', () => console.log('clicked'));
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => console.log('message');
setTimeout(() => console.log('timer'));
port2.postMessage('');
new Promise((resolve) => requestAnimationFrame(resolve)).then(() => console.log('frame'));
