// A worker can start one of its own, and a transferred buffer leaves each sender empty.
const start = (main) => new Worker(URL.createObjectURL(new Blob([`(${main})()`])));
const worker = start(() => {
  const inner = new Worker(URL.createObjectURL(new Blob(['onmessage = (e) => postMessage(e.data.byteLength)'])));
  inner.onmessage = ({ data }) => postMessage(`inner has ${data}`);
  onmessage = ({ data }) => {
    inner.postMessage(data, [data]);
    postMessage(`outer has ${data.byteLength}`);
  };
});
worker.onmessage = ({ data }) => console.log(data);
const buffer = new ArrayBuffer(8);
worker.postMessage(buffer, [buffer]);
console.log('page has', buffer.byteLength);
