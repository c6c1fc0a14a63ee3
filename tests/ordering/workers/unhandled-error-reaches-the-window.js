// An error that neither the worker nor its Worker object cancels is reported on the window.
const start = (main) => new Worker(URL.createObjectURL(new Blob([`(${main})()`])));
start(() => {
  throw new RangeError('lost');
}).onerror = async ({ message }) => {
  console.log('worker object', message.includes('lost'));
  await null;
  console.log('microtask');
};
onerror = (message) => {
  console.log('window', message.includes('lost'));
  return true;
};
