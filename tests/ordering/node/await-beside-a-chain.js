// host: node
// How many turns an awaited promise takes.
(async () => {
  await Promise.resolve();
  console.log('awaited');
})();
Promise.resolve()
  .then(() => console.log('turn 1'))
  .then(() => console.log('turn 2'))
  .then(() => console.log('turn 3'));
