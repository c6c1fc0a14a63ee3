// Every other channel of the same name gets its own copy, from the oldest.
const channels = ['a', 'b', 'c'].map((name) => {
  const channel = new BroadcastChannel('news');
  channel.onmessage = ({ data }) => console.log(name, data.count++);
  return channel;
});
new BroadcastChannel('other').onmessage = () => console.log('never');
channels[1].postMessage({ count: 0 });
console.log('posted');
