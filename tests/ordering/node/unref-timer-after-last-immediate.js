// host: node
// The same question, for an overdue timer.
setImmediate(() => {
  setTimeout(() => console.log('unreferenced timer'), 1).unref();
  for (const end = Date.now() + 10; Date.now() < end;);
});
process.on('exit', () => console.log('exit'));
