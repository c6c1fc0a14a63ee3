// host: node
// Nothing but the exit listeners runs after process.exit.
process.on('beforeExit', () => console.log('beforeExit'));
process.on('exit', (code) => console.log('exit', code));
process.nextTick(() => console.log('tick'));
new Promise(() => {
  try {
    process.exit();
  } finally {
    console.log('finally');
  }
});
console.log('after');
