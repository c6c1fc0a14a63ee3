// Recursion blocks the loop, so a timer that is set after it falls due behind an earlier and longer one.
const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
setTimeout(() => console.log('set before, for 8 ms'), 8);
console.log(fib(32));
setTimeout(() => console.log('set after, for 2 ms'), 2);
