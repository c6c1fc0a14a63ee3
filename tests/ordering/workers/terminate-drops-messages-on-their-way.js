// Once terminate() has returned, nothing that the worker sent earlier arrives.
const start = (main) => new Worker(URL.createObjectURL(new Blob([`(${main})()`])));
const worker = start(() => [1, 2, 3].forEach((n) => postMessage(n)));
worker.onmessage = ({ data }) => {
  console.log('got', data);
  worker.terminate();
  setTimeout(() => console.log('end'), 100);
};
