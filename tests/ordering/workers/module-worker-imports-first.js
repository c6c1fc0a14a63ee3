// A module worker evaluates its imports, then itself, and only then takes messages.
const worker = new Worker('support/adder.js', { type: 'module', name: 'adder' });
worker.onmessage = ({ data }) => console.log(data);
worker.postMessage(2);
