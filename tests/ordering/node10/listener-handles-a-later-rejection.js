// host: node10
// Whether a rejection is still reported once the listener for an earlier one has handled it.
process.on('unhandledRejection', (reason) => {
  console.log('unhandled', reason);
  second.catch(() => console.log('caught'));
});
process.on('rejectionHandled', () => console.log('handled late'));
Promise.reject('first');
const second = Promise.reject('second');
