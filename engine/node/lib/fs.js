// https://nodejs.org/api/fs.html, for reading.
'use strict';
const { rejectArgument } = require('./binding');
const { Stats, constants, operations, refusal, start, toObject, toPath, writers } = require('./file_operations');

/** @typedef {import('./file_operations').Path} Path */
/** @typedef {import('./file_operations').Options} Options */
/** @typedef {(error: unknown, value?: unknown) => void} Callback */

/** @type {Record<string, unknown>} */
const fs = { Stats, constants };

for (const [name, operation] of Object.entries(operations)) {
  /** @param {Path} path @param {Options | Callback} options @param {Options | Callback} [callback] */
  fs[name] = (path, options, callback = options) => {
    if (typeof callback !== 'function') rejectArgument('cb', 'of type function', callback);
    start(name, path, typeof options === 'function' ? undefined : options, callback);
  };
  Object.defineProperty(fs[name], 'name', { value: name });
  /** @param {Path} path @param {Options} options */
  fs[`${name}Sync`] = (path, options) => {
    if (toObject(options).throwIfNoEntry === false && !existsSync(path)) return undefined;
    return operation(toPath(path), toObject(options));
  };
}

for (const name of [...writers, ...writers.map((each) => `${each}Sync`), 'createWriteStream']) {
  fs[name] = () => {
    throw refusal(name);
  };
}

/** @param {Path} path */
function existsSync(path) {
  try {
    operations.access(toPath(path), {});
    return true;
  } catch {
    return false;
  }
}
fs.existsSync = existsSync;

/** @param {Path} path @param {(exists: boolean) => void} callback */
fs.exists = (path, callback) => start('access', path, undefined, (error) => callback(!error));

/** @param {Path} path @param {Options} options */
fs.createReadStream = (path, options) => new (require('./read_stream'))(toPath(path), toObject(options));

module.exports = Object.defineProperty(fs, 'promises', { enumerable: true, get: () => require('./fs_promises') });
