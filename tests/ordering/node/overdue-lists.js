// host: node
// When all are overdue, a list runs whole before one that fell due between its timers.
const spin = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
setTimeout(() => console.log('first of 20'), 20);
setTimeout(() => console.log('only 60'), 60);
spin(80);
setTimeout(() => console.log('second of 20'), 20);
spin(40);
