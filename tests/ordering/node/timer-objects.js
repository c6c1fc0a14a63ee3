// host: node
// A timer is `this` in its callback, has a number to be cleared by, and stays cleared.
const timer = setTimeout(function () { console.log('this', this === timer, timer.hasRef()); }, 1);
clearTimeout(+setTimeout(() => console.log('cleared by number'), 1));
const cleared = setTimeout(() => console.log('refreshed after clearing'), 1);
clearInterval(cleared);
cleared.refresh();
setTimeout(() => console.log('too long, so 1 ms'), 2 ** 31);
process.on('warning', (warning) => console.log(warning.name));
setTimeout(() => {
  const immediate = setImmediate(() => console.log('ran', immediate.hasRef()));
  console.log('queued', immediate.hasRef());
}, 50);
try {
  setTimeout('text');
} catch (error) {
  console.log(error.name, error.code);
}
