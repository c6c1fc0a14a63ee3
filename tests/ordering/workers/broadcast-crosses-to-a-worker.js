// A BroadcastChannel joins the page and its workers.
const start = (main) => new Worker(URL.createObjectURL(new Blob([`(${main})()`])));
const channel = new BroadcastChannel('shared');
channel.onmessage = ({ data }) => {
  console.log(data);
  if (data === 'ready') channel.postMessage(20);
};
start(() => {
  const own = new BroadcastChannel('shared');
  own.onmessage = ({ data }) => own.postMessage(data + 1);
  own.postMessage('ready');
});
