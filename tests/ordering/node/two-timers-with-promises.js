// host: node
// Two timers of one list, each with a promise job.
setTimeout(() => {
  console.log('timer 1');
  Promise.resolve().then(() => console.log('promise 1'));
}, 10);
setTimeout(() => {
  console.log('timer 2');
  Promise.resolve().then(() => console.log('promise 2'));
}, 10);
for (const end = Date.now() + 20; Date.now() < end;);
