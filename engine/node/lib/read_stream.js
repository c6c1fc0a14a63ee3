// The events of fs.createReadStream, each in its phase. It is no Readable: it flows or it pauses.
'use strict';
const { process, readFile } = require('./binding');
const EventEmitter = require('./events');
const { inThreadPool, present } = require('./file_operations');

module.exports = class ReadStream extends EventEmitter {
  /** @type {Uint8Array | undefined} What is left to read, once the file is open. */
  #rest;
  #size;
  #encoding;
  /** @type {boolean | undefined} */
  #flows;
  #isBusy = true;
  destroyed = false;

  /** @param {string} path @param {{encoding?: string, highWaterMark?: number}} options */
  constructor(path, { encoding, highWaterMark = 65536 }) {
    super();
    this.path = path;
    this.#encoding = encoding;
    this.#size = highWaterMark;
    process.nextTick(() => inThreadPool(() => readFile(path), (error, bytes) => this.#opened(error, /** @type {Uint8Array} */ (bytes))));
  }

  /** @param {string | symbol} name @param {Function} listener */
  on(name, listener) {
    super.on(name, listener);
    return name === 'data' && this.#flows !== false ? this.resume() : this;
  }

  /** @param {string} encoding */
  setEncoding(encoding) {
    this.#encoding = encoding;
    return this;
  }

  pause() {
    this.#flows = false;
    return this;
  }

  resume() {
    this.#flows = true;
    process.nextTick(() => this.#proceed());
    return this;
  }

  destroy() {
    this.destroyed = true;
    this.#proceed();
    return this;
  }

  /** @param {Function} [callback] */
  close(callback) {
    if (callback) this.once('close', callback);
    this.destroy();
  }

  async *[Symbol.asyncIterator]() {
    try {
      for await (const event of EventEmitter.on(Object(this), 'data', { close: ['close'] })) yield Object(event)[0];
    } finally {
      this.destroy();
    }
  }

  /** @param {unknown} error @param {Uint8Array} bytes */
  #opened(error, bytes) {
    if (error) {
      this.destroyed = true;
      process.nextTick(() => this.emit('error', error) && this.emit('close'));
      return;
    }
    this.#rest = bytes;
    this.emit('open', 3);
    this.emit('ready');
    this.#isBusy = false;
    process.nextTick(() => this.#proceed());
  }

  /** Starts the next read, or the closing. */
  #proceed() {
    if (this.#isBusy || !(this.destroyed || this.#flows)) return;
    this.#isBusy = true;
    const next = this.destroyed ? () => process.nextTick(() => this.emit('close')) : () => this.#deliver();
    inThreadPool(() => undefined, next);
  }

  #deliver() {
    const rest = /** @type {Uint8Array} */ (this.#rest);
    this.#isBusy = false;
    if (this.destroyed || !this.#flows) return this.#proceed();
    if (rest.length === 0) {
      this.#flows = false;
      return process.nextTick(() => {
        this.emit('end');
        this.destroy();
      });
    }
    let size = this.#size;
    // A chunk of text holds whole characters.
    while (this.#encoding && rest[size] >> 6 === 0b10) size++;
    this.#rest = rest.subarray(size);
    this.emit('data', present(rest.subarray(0, size), this.#encoding));
    return process.nextTick(() => this.#proceed());
  }
};
