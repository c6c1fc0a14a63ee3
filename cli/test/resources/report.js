// Follows testharness.js, whether the page's own or ours, and tells the runner of each subtest as it changes.
(function (/** @type {any} */ global) {
  'use strict';

  const report = global.taskwheel?._report;
  // A worker's tests come through its page.
  if (!report) return;

  /** @typedef {{name: string, status: number, message: string | null, stack: string | null}} Result */

  /** Subtests from workers bring indices of their own. @type {Map<Result, number>} */
  const indices = new Map();

  /** @param {Result} test @param {boolean} hasEnded */
  function tell(test, hasEnded) {
    if (!indices.has(test)) indices.set(test, indices.size);
    report.subtest(indices.get(test), test.name, test.status, test.message, test.stack, hasEnded);
  }

  // The runner ends a page that is stuck. The harness's own ten seconds would forbid a long virtual wait.
  global.setup({ output: false, explicit_timeout: true });
  global.add_test_state_callback((/** @type {Result} */ test) => tell(test, false));
  global.add_result_callback((/** @type {Result} */ test) => tell(test, true));
  global.add_completion_callback((/** @type {Result[]} */ tests, /** @type {Result} */ harness) => {
    for (const test of tests) tell(test, true);
    report.completion(harness.status, harness.message, harness.stack);
  });
})(self);
