// No loop is written here, and still the work takes time.
setTimeout(() => console.log('set before, for 6 ms'), 6);
console.log(Array.from({ length: 1e6 }, (_, index) => index % 7).filter((rest) => rest > 2).reduce((a, b) => a + b));
setTimeout(() => console.log('set after, for 2 ms'), 2);
