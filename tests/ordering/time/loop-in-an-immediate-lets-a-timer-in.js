// host: node
// The timer falls due while the loop counts, so the timers phase has work before the next check phase.
setImmediate(() => {
  setImmediate(() => console.log('immediate'));
  setTimeout(() => console.log('timer'), 2);
  let count = 0;
  while (count < 2e7) count++;
});
