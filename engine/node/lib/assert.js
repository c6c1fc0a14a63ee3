// https://nodejs.org/api/assert.html
'use strict';
const { inspect, rejectArgument } = require('./binding');

/** @typedef {string | Error | undefined} Message */

/** @param {unknown} value */
const show = (value) => inspect(value, 4);
/** @param {unknown} a @param {unknown} b @param {boolean} isStrict */
const deepEqual = (a, b, isStrict) => require('./deep_equal')(a, b, isStrict);

class AssertionError extends Error {
  /** @param {{message?: string, actual?: unknown, expected?: unknown, operator?: string}} details */
  constructor({ message, actual, expected, operator }) {
    super(message ?? `${show(actual)} ${operator} ${show(expected)}`);
    Object.assign(this, { generatedMessage: message === undefined, code: 'ERR_ASSERTION', actual, expected, operator });
  }
}
Object.defineProperty(AssertionError.prototype, 'name', { value: 'AssertionError', writable: true, configurable: true });

/** @param {Message} message @param {string} operator @param {unknown} [actual] @param {unknown} [expected] @param {string} [usual] @returns {never} */
function raise(message, operator, actual, expected, usual) {
  if (message instanceof Error) throw message;
  const error = new AssertionError({ message: message ?? usual, actual, expected, operator });
  throw Object.assign(error, { generatedMessage: message === undefined });
}

/** @param {unknown} value @param {Message} [message] */
function ok(value, message) {
  if (!value) raise(message, '==', value, true);
}

/** @param {string} operator @param {(a: unknown, b: unknown) => boolean} holds @param {string} [wanted] */
function comparison(operator, holds, wanted) {
  /** @param {unknown} actual @param {unknown} expected @param {Message} [message] */
  return (actual, expected, message) => {
    if (holds(actual, expected)) return;
    raise(message, operator, actual, expected, wanted && `Expected ${show(actual)} ${wanted} ${show(expected)}`);
  };
}

/** @param {unknown} error @param {unknown} wanted A pattern, a class, a test or the properties to find. */
function isWanted(error, wanted) {
  if (wanted instanceof RegExp) return wanted.test(String(error));
  if (typeof wanted === 'function') {
    if (wanted.prototype && error instanceof wanted) return true;
    return wanted !== Error && !(wanted.prototype instanceof Error) && wanted(error) === true;
  }
  const keys = [...Object.keys(Object(wanted)), ...(wanted instanceof Error ? ['name', 'message'] : [])];
  return keys.every((key) => {
    const [value, expected] = [Object(error)[key], Object(wanted)[key]];
    return expected instanceof RegExp && typeof value === 'string' ? expected.test(value) : deepEqual(value, expected, true);
  });
}

/** What was thrown, in a list that is otherwise empty. @param {unknown} block @returns {unknown[]} */
function thrownBy(block) {
  if (typeof block !== 'function') rejectArgument('fn', 'of type function', block);
  try {
    block();
    return [];
  } catch (error) {
    return [error];
  }
}

/** The same for a promise, or a function that gives one. @param {unknown} block */
async function rejectedBy(block) {
  const promise = typeof block === 'function' ? block() : block;
  try {
    await promise;
    return [];
  } catch (error) {
    return [error];
  }
}

/** @param {'throws' | 'rejects'} operator @param {unknown[]} errors @param {unknown} wanted @param {Message} message */
function expectError(operator, errors, wanted, message) {
  if (typeof wanted === 'string') return expectError(operator, errors, undefined, wanted);
  const kind = operator === 'throws' ? 'exception' : 'rejection';
  if (errors.length === 0) raise(message, operator, undefined, wanted, `Missing expected ${kind}.`);
  if (!isWanted(errors[0], wanted)) raise(message, operator, errors[0], wanted, `Got another ${kind} than expected: ${errors[0]}`);
}

/** @param {string} operator @param {unknown[]} errors @param {unknown} wanted @param {Message} message */
function expectNoError(operator, errors, wanted, message) {
  if (typeof wanted === 'string') return expectNoError(operator, errors, undefined, wanted);
  if (errors.length === 0) return;
  if (!isWanted(errors[0], wanted)) throw errors[0];
  raise(message, operator, errors[0], wanted, `Got an unwanted error: ${errors[0]}`);
}

/** @typedef {(block: unknown, wanted?: unknown, message?: Message) => unknown} Expectation */
/** @type {Record<string, Expectation>} */
const expectations = {
  throws: (block, wanted, message) => expectError('throws', thrownBy(block), wanted, message),
  doesNotThrow: (block, wanted, message) => expectNoError('doesNotThrow', thrownBy(block), wanted, message),
  rejects: async (block, wanted, message) => expectError('rejects', await rejectedBy(block), wanted, message),
  doesNotReject: async (block, wanted, message) => expectNoError('doesNotReject', await rejectedBy(block), wanted, message),
};

/** @param {unknown} a @param {unknown} b */
const looselyEqual = (a, b) => a == b || Object.is(a, b);
/** @param {unknown} text @param {unknown} pattern */
const matches = (text, pattern) => /** @type {RegExp} */ (pattern).test(String(text));

const members = {
  ...expectations,
  AssertionError,
  equal: comparison('==', looselyEqual),
  notEqual: comparison('!=', (a, b) => !looselyEqual(a, b)),
  strictEqual: comparison('strictEqual', Object.is, 'to be strictly equal to'),
  notStrictEqual: comparison('notStrictEqual', (a, b) => !Object.is(a, b), 'not to be strictly equal to'),
  deepEqual: comparison('deepEqual', (a, b) => deepEqual(a, b, false), 'to be loosely deep-equal to'),
  notDeepEqual: comparison('notDeepEqual', (a, b) => !deepEqual(a, b, false), 'not to be loosely deep-equal to'),
  deepStrictEqual: comparison('deepStrictEqual', (a, b) => deepEqual(a, b, true), 'to be strictly deep-equal to'),
  notDeepStrictEqual: comparison('notDeepStrictEqual', (a, b) => !deepEqual(a, b, true), 'not to be strictly deep-equal to'),
  match: comparison('match', matches, 'to match'),
  doesNotMatch: comparison('doesNotMatch', (a, b) => !matches(a, b), 'not to match'),
  /** @param {Message} [message] */
  fail: (message) => raise(message, 'fail', undefined, undefined, 'Failed'),
  /** @param {unknown} value */
  ifError(value) {
    if (value === null || value === undefined) return;
    raise(undefined, 'ifError', value, null, `ifError got unwanted exception: ${value instanceof Error ? value.message : show(value)}`);
  },
};

const strict = Object.assign(ok.bind(undefined), members, {
  ok,
  equal: members.strictEqual,
  notEqual: members.notStrictEqual,
  deepEqual: members.deepStrictEqual,
  notDeepEqual: members.notDeepStrictEqual,
});
module.exports = Object.assign(ok, members, { ok, strict: Object.assign(strict, { strict }) });
