// https://nodejs.org/api/buffer.html, as far as reading files needs it.
'use strict';
const binding = require('./binding');

/** @typedef {{encode: (text: string) => ArrayLike<number>, decode: (bytes: Uint8Array) => string}} Codec */

/** @param {string} text */
const codeUnits = (text) => Uint16Array.from({ length: text.length }, (_, index) => text.charCodeAt(index));
/** @param {string} text */
const fromBase64 = (text) => binding.decodeBase64(text.replaceAll('-', '+').replaceAll('_', '/').replace(/=[^]*|[^\w+/]/g, ''));

/** @type {Record<string, Codec>} */
const codecs = {
  utf8: { encode: binding.encodeUtf8, decode: binding.decodeUtf8 },
  latin1: { encode: codeUnits, decode: binding.decodeLatin1 },
  ascii: { encode: codeUnits, decode: (bytes) => binding.decodeLatin1(Uint8Array.from(bytes, (byte) => byte & 0x7f)) },
  base64: { encode: fromBase64, decode: binding.encodeBase64 },
  base64url: {
    encode: fromBase64,
    decode: (bytes) => binding.encodeBase64(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', ''),
  },
  hex: {
    encode: (text) => (text.match(/[\da-f]{2}/giy) ?? []).map((pair) => parseInt(pair, 16)),
    decode: (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(''),
  },
  utf16le: {
    encode: (text) => new Uint8Array(codeUnits(text).buffer),
    decode: (bytes) => Array.from({ length: bytes.length >> 1 }, (_, at) => String.fromCharCode(bytes[2 * at] | (bytes[2 * at + 1] << 8))).join(''),
  },
};
Object.assign(codecs, { binary: codecs.latin1, ucs2: codecs.utf16le });

/** @param {string} encoding */
const codecName = (encoding) => String(encoding).toLowerCase().replace('-', '');

/** @param {string} [encoding] */
function codecFor(encoding = 'utf8') {
  if (Object.hasOwn(codecs, codecName(encoding))) return codecs[codecName(encoding)];
  throw Object.assign(new TypeError(`Unknown encoding: ${encoding}`), { code: 'ERR_UNKNOWN_ENCODING' });
}

/** @param {Uint8Array} a @param {Uint8Array} b */
function compare(a, b) {
  const at = a.findIndex((byte, index) => index >= b.length || byte !== b[index]);
  return Math.sign(at < 0 || at >= b.length ? a.length - b.length : a[at] - b[at]);
}

class Buffer extends Uint8Array {
  /** @param {string} [encoding] @param {number} [start] @param {number} [end] */
  toString(encoding, start, end) {
    return codecFor(encoding).decode(this.subarray(start, end));
  }

  /** Unlike a typed array's, it shares the memory. @param {number} [start] @param {number} [end] */
  slice(start, end) {
    return this.subarray(start, end);
  }

  /** @param {Uint8Array} other */
  equals(other) {
    return compare(this, other) === 0;
  }

  toJSON() {
    return { type: 'Buffer', data: [...this] };
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    const shown = this.toString('hex', 0, 50).replace(/..(?!$)/g, '$& ');
    const more = this.length - 50;
    return `<Buffer ${shown}${more > 0 ? ` ... ${more} more byte${more > 1 ? 's' : ''}` : ''}>`;
  }
}

/** @param {string | ArrayBuffer | ArrayLike<number>} value @param {string | number} [how] An encoding or an offset. @param {number} [length] */
function from(value, how, length) {
  if (typeof value === 'string') return new Buffer(codecFor(/** @type {string} */ (how)).encode(value));
  if (value instanceof ArrayBuffer) return new Buffer(value, /** @type {number} */ (how), length);
  if (typeof value !== 'object' || !value) binding.rejectArgument('value', 'a string, an ArrayBuffer or an array', value);
  return new Buffer(value);
}

/** @param {number} size @param {string | number} [fill] @param {string} [encoding] */
function alloc(size, fill = 0, encoding) {
  const pattern = from(typeof fill === 'number' ? [fill] : fill, encoding);
  return fill ? new Buffer(size).map((_, index) => pattern[index % pattern.length]) : new Buffer(size);
}

/** @param {Uint8Array[]} parts */
function concat(parts, length = parts.reduce((sum, part) => sum + part.length, 0)) {
  const whole = new Buffer(length);
  let at = 0;
  for (const part of parts) {
    whole.set(part.subarray(0, length - at), at);
    at = Math.min(at + part.length, length);
  }
  return whole;
}

exports.Buffer = Object.assign(Buffer, {
  from,
  alloc,
  allocUnsafe: (/** @type {number} */ size) => alloc(size),
  byteLength: (/** @type {string} */ value, /** @type {string} */ encoding) => from(value, encoding).length,
  compare,
  concat,
  isBuffer: (/** @type {unknown} */ value) => value instanceof Buffer,
  isEncoding: (/** @type {string} */ encoding) => Object.hasOwn(codecs, codecName(encoding)),
});
