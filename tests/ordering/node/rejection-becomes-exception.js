// host: node
// An unheard rejection is an uncaught exception, wrapped unless it is an error.
process.on('uncaughtExceptionMonitor', (error, origin) => console.log('monitor', origin));
process.on('uncaughtException', (error, origin) => console.log(error.name, error.code, origin));
Promise.reject(5);
Promise.reject(new TypeError('plain'));
