// What each reading function of `fs` does, once for its three forms: synchronous, with a callback, and promised.
'use strict';
const binding = require('./binding');

/** @typedef {string | Uint8Array | {protocol: string, pathname: string}} Path */
/** @typedef {string | {encoding?: string, withFileTypes?: boolean, throwIfNoEntry?: boolean} | null | undefined} Options */

/** @param {Path} path */
function toPath(path) {
  if (typeof path === 'string') return path;
  if (path instanceof Uint8Array) return binding.decodeUtf8(path);
  if (path?.protocol === 'file:') return decodeURIComponent(path.pathname);
  return binding.rejectArgument('path', 'of type string, or a Buffer or a file: URL', path);
}

/** @param {Options} options */
const toObject = (options) => (typeof options === 'string' ? { encoding: options } : (options ?? {}));

/** @param {Uint8Array} bytes @param {string} [encoding] */
function present(bytes, encoding) {
  if (encoding === 'utf8' || encoding === 'utf-8') return binding.decodeUtf8(bytes);
  const buffer = require('./buffer').Buffer.from(/** @type {ArrayBuffer} */ (bytes.buffer), bytes.byteOffset, bytes.length);
  return encoding ? buffer.toString(encoding) : buffer;
}

class Stats {
  /** @param {string} path @param {string} syscall */
  constructor(path, syscall) {
    const { mode, size, mtimeMs } = binding.stat(path, syscall);
    this.mode = mode;
    this.size = size;
    this.mtimeMs = mtimeMs;
    this.mtime = new Date(mtimeMs);
  }

  isFile() {
    return this.mode >> 12 === 0o10;
  }

  isDirectory() {
    return this.mode >> 12 === 0o04;
  }

  /** Links are always followed. */
  isSymbolicLink() {
    return false;
  }
}

/** @param {string} parentPath @param {string} name */
function directoryEntry(parentPath, name) {
  const stats = () => new Stats(`${parentPath}/${name}`, 'stat');
  const tests = { isFile: () => stats().isFile(), isDirectory: () => stats().isDirectory(), isSymbolicLink: () => false };
  return Object.assign(Object.create(tests), { name, parentPath });
}

/** @type {Record<string, (path: string, options: ReturnType<typeof toObject>) => unknown>} */
const operations = {
  readFile: (path, { encoding }) => present(binding.readFile(path), encoding),
  readdir: (path, { withFileTypes }) => binding.readDirectory(path).map((name) => (withFileTypes ? directoryEntry(path, name) : name)),
  stat: (path) => new Stats(path, 'stat'),
  lstat: (path) => new Stats(path, 'lstat'),
  access: (path) => void binding.stat(path, 'access'),
  realpath: binding.realPath,
};

/**
 * Does an operation now, and hands over its outcome when Node would.
 * @param {() => unknown} work @param {(error: unknown, value?: unknown) => void} done
 * @param {number} trips To the thread pool, if all goes well.
 */
function inThreadPool(work, done, trips = 1) {
  try {
    const value = work();
    binding.afterTrips(trips, () => (value === undefined ? done(null) : done(null, value)));
  } catch (error) {
    binding.afterTrips(1, () => done(error));
  }
}

/**
 * @param {string} name @param {Path} path @param {Options} options
 * @param {Parameters<typeof inThreadPool>[1]} done @param {boolean} [isPromised]
 */
function start(name, path, options, done, isPromised) {
  const text = toPath(path);
  // Node 10 opens, measures, reads and closes in a trip each. Its promised form also reads once more, to find the end.
  const trips = binding.isNode10 && name === 'readFile' ? 4 + Number(isPromised === true) : 1;
  inThreadPool(() => operations[name](text, toObject(options)), done, trips);
}

const writers = ['appendFile', 'chmod', 'copyFile', 'mkdir', 'mkdtemp', 'rename', 'rm', 'rmdir', 'unlink', 'writeFile'];

/** @param {string} name */
const refusal = (name) => Object.assign(new Error(`EROFS: taskwheel lets a script only read files, ${name}`), { code: 'EROFS' });

const constants = { F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4 };

module.exports = { Stats, constants, inThreadPool, operations, present, refusal, start, toObject, toPath, writers };
