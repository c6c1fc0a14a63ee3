// https://nodejs.org/api/fs.html#promises-api, for reading.
'use strict';
const { constants, operations, refusal, start, writers } = require('./file_operations');

/** @type {Record<string, unknown>} */
const promises = { constants };

for (const name of Object.keys(operations)) {
  /** @param {import('./file_operations').Path} path @param {import('./file_operations').Options} options */
  promises[name] = (path, options) =>
    new Promise((resolve, reject) => start(name, path, options, (error, value) => (error ? reject(error) : resolve(value)), true));
  Object.defineProperty(promises[name], 'name', { value: name });
}

for (const name of writers) promises[name] = () => Promise.reject(refusal(name));

module.exports = promises;
