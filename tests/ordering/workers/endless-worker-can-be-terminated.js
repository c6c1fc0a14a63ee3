// A worker that never returns to its loop neither blocks the page nor outlives terminate().
const start = (main) => new Worker(URL.createObjectURL(new Blob([`(${main})()`])));
const worker = start(() => {
  postMessage('spinning');
  for (;;);
});
worker.onmessage = ({ data }) => {
  console.log(data);
  setTimeout(() => {
    worker.terminate();
    console.log('terminated');
  }, 20);
};
