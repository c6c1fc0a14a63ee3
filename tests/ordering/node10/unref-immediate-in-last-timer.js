// host: node10
// Where the loop asks whether it is alive decides whether this runs.
setTimeout(() => setImmediate(() => console.log('unreferenced immediate')).unref(), 5);
process.on('exit', () => console.log('exit'));
