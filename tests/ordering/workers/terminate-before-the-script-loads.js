// A worker that is terminated at once never answers.
const worker = new Worker('support/adder.js', { type: 'module' });
worker.onmessage = () => console.log('never');
worker.terminate();
setTimeout(() => console.log('end'), 200);
