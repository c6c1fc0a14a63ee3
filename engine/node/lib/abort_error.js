'use strict';

/** @param {import('./binding').Signal} signal */
module.exports = function abortError(signal) {
  const error = new Error('The operation was aborted', { cause: signal.reason });
  return Object.assign(error, { name: 'AbortError', code: 'ABORT_ERR' });
};
