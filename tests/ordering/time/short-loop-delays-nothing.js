// A short loop leaves timers in the order of their delays.
setTimeout(() => console.log('set before, for 50 ms'), 50);
let total = 0;
for (let i = 0; i < 1e5; i++) total += i;
setTimeout(() => console.log('set after, for 2 ms', total), 2);
