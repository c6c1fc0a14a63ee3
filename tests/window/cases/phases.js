setTimeout(() => {
  console.log('first timer');
  process.nextTick(() => console.log('tick'));
});
setTimeout(() => console.log('second timer'));
