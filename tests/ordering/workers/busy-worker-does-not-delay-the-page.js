// The page's timer fires while the worker is still in its busy-wait.
const start = (main) => new Worker(URL.createObjectURL(new Blob([`(${main})()`])));
start(() => {
  postMessage('started');
  for (const end = Date.now() + 250; Date.now() < end;);
  postMessage('finished');
}).onmessage = ({ data }) => {
  console.log(data);
  if (data === 'started') setTimeout(() => console.log('page timer'), 20);
};
