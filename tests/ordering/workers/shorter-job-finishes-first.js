// Two workers run side by side.
const start = (main) => new Worker(URL.createObjectURL(new Blob([`(${main})()`])));
const main = () => {
  onmessage = ({ data }) => {
    for (const end = Date.now() + data; Date.now() < end;);
    postMessage(data);
  };
};
for (const length of [300, 10]) {
  const worker = start(main);
  worker.onmessage = ({ data }) => console.log('done', data);
  worker.postMessage(length);
}
