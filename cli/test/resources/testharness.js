// A small stand-in for web-platform-tests' testharness.js, for pages whose root has none.
// https://web-platform-tests.org/writing-tests/testharness-api.html
(function () {
  'use strict';

  /** @typedef {(...args: any[]) => any} Callback */
  /** @typedef {{name: string, status: number, message: string | null, stack: string | null}} Result */

  const [PASS, FAIL, TIMEOUT, NOTRUN, PRECONDITION_FAILED] = [0, 1, 2, 3, 4];
  const HarnessStatus = { OK: 0, ERROR: 1, TIMEOUT: 2, PRECONDITION_FAILED: 3 };
  const isWindow = 'document' in self;
  // Tests may replace these.
  const setTimer = setTimeout.bind(self);
  const stringify = JSON.stringify;

  // ---- Assertions

  class AssertionError extends Error {}
  class OptionalFeatureUnsupportedError extends AssertionError {}

  /**
   * @param {any} value
   * @param {unknown[]} [outer] The arrays that are being shown.
   * @returns {string}
   */
  function format_value(value, outer = []) {
    if (typeof value === 'string') return stringify(value);
    if (Object.is(value, -0)) return '-0';
    if (Object(value) !== value) return String(value);
    if (Array.isArray(value)) {
      if (outer.includes(value)) return '[...]';
      return `[${value.map((item) => format_value(item, [...outer, value])).join(', ')}]`;
    }
    try {
      if (isWindow && value instanceof Element) return `<${value.localName}${value.id && ` id="${value.id}"`}>`;
      return `${typeof value} "${String(value)}"`;
    } catch {
      return typeof value;
    }
  }
  const show = (/** @type {unknown} */ value) => format_value(value);

  /** The assertion that is running, for its message. */
  let assertion = { name: '', description: '' };

  /**
   * @param {unknown} holds
   * @param {() => string} problem
   */
  function check(holds, problem, { name, description } = assertion) {
    if (!holds) throw new AssertionError(`${name}: ${description && `${description}: `}${problem()}`);
  }

  /** @param {string} relation @param {(actual: number, bound: number) => boolean} holds */
  const comparison = (relation, holds) => (/** @type {any} */ actual, /** @type {number} */ bound) =>
    check(typeof actual === 'number' && holds(actual, bound), () =>
      `expected a number ${relation} ${bound} but got ${show(actual)}`);

  /** @param {string} kind @param {(actual: number, low: number, high: number) => boolean} holds */
  const range = (kind, holds) => (/** @type {any} */ actual, /** @type {number} */ low, /** @type {number} */ high) =>
    check(typeof actual === 'number' && holds(actual, low, high), () =>
      `expected a number between ${low} and ${high} ${kind} but got ${show(actual)}`);

  /** @param {any} actual @param {number} expected @param {number} epsilon */
  const isNear = (actual, expected, epsilon) => typeof actual === 'number' && Math.abs(actual - expected) <= epsilon;

  /**
   * Asks the object itself, so that an assertion fails for one that cannot answer, as it does in the real harness.
   * @param {any} object @param {PropertyKey} key
   */
  const owns = (object, key) => object.hasOwnProperty(key); // eslint-disable-line no-prototype-builtins

  /** @param {any} actual @param {any} expected @param {(actual: any, expected: any) => boolean} same */
  function checkItems(actual, expected, same) {
    check(typeof actual === 'object' && actual && 'length' in actual, () =>
      `expected an array but got ${show(actual)}`);
    const problem = () => `expected ${show(Array.from(expected))} but got ${show(Array.from(actual))}`;
    check(actual.length === expected.length, problem);
    for (let index = 0; index < expected.length; ++index) {
      check(owns(actual, index) === owns(expected, index) && same(actual[index], expected[index]), () =>
        `at index ${index}, ${problem()}`);
    }
  }

  /** @param {any} actual @param {any} expected @param {string} path @param {unknown[]} outer */
  function checkDeeplyEqual(actual, expected, path, outer) {
    if (outer.includes(actual)) return;
    if ([actual, expected].some((value) => typeof value !== 'object' || value === null)) {
      check(Object.is(actual, expected), () => `expected ${path} to be ${show(expected)} but got ${show(actual)}`);
      return;
    }
    for (const key in actual) check(owns(expected, key), () => `did not expect ${path}.${key}`);
    for (const key in expected) {
      check(owns(actual, key), () => `expected ${path}.${key}`);
      checkDeeplyEqual(actual[key], expected[key], `${path}.${key}`, [...outer, actual]);
    }
  }

  /** The names that a DOMException may have although they have no code. */
  const namesWithoutCode = ['Constraint', 'Data', 'Encoding', 'NotAllowed', 'NotReadable', 'Operation', 'ReadOnly',
    'TransactionInactive', 'Unknown', 'Version'].map((stem) => `${stem}Error`);

  /** @param {any} type @returns {boolean} */
  const isErrorType = (type) =>
    typeof type === 'function' && (type.name === 'Error' || isErrorType(Object.getPrototypeOf(type)));

  /** @param {any} thrown @param {unknown} type A name, a code, or the name of a code's constant. */
  function isDomException(thrown, type) {
    if (thrown?.constructor !== DOMException || thrown.code !== new DOMException('', thrown.name).code) return false;
    if (thrown.code === 0) return thrown.name === type && namesWithoutCode.includes(thrown.name);
    if (typeof type !== 'string') return thrown.code === type;
    return type.endsWith('_ERR') ? thrown.code === Reflect.get(DOMException, type) : thrown.name === type;
  }

  /** Each takes what was expected and gives a description of it, and a test for what was thrown. */
  const exceptionKinds = {
    /** @param {Function} type @returns {[string, (thrown: any) => boolean]} */
    js: (type) => [isErrorType(type) ? `a ${type.name}` : `${show(type)}, which is no type of Error,`, (thrown) =>
      isErrorType(type) && typeof thrown === 'object' && thrown?.constructor === type && thrown.name === type.name],
    /** @param {string | number} type @returns {[string, (thrown: any) => boolean]} */
    dom: (type) => [`the DOMException ${type}`, (thrown) => isDomException(thrown, type)],
    /** @param {unknown} value @returns {[string, (thrown: any) => boolean]} */
    exactly: (value) => [show(value), (thrown) => Object.is(thrown, value)],
  };

  /** Each is called without its last argument, the description. @type {Record<string, Callback>} */
  const assertions = {
    true: (actual) => check(actual === true, () => `expected true but got ${show(actual)}`),
    false: (actual) => check(actual === false, () => `expected false but got ${show(actual)}`),
    equals: (actual, expected) =>
      check(Object.is(actual, expected), () => `expected ${show(expected)} but got ${show(actual)}`),
    not_equals: (actual, other) => check(!Object.is(actual, other), () => `expected anything but ${show(other)}`),
    in_array: (actual, allowed) =>
      check(allowed.indexOf(actual) >= 0, () => `expected one of ${show(allowed)} but got ${show(actual)}`),
    array_equals: (actual, expected) => checkItems(actual, expected, Object.is),
    array_approx_equals: (actual, expected, epsilon) => checkItems(actual, expected, (a, b) => isNear(a, b, epsilon)),
    object_equals(actual, expected) {
      check(typeof actual === 'object' && actual, () => `expected an object but got ${show(actual)}`);
      checkDeeplyEqual(actual, expected, 'value', []);
    },
    approx_equals: (actual, expected, epsilon) =>
      check(isFinite(expected) ? isNear(actual, expected, epsilon) : typeof actual === 'number' &&
        Object.is(actual, expected), () => `expected ${expected} ± ${epsilon} but got ${show(actual)}`),
    less_than: comparison('below', (actual, bound) => actual < bound),
    less_than_equal: comparison('of at most', (actual, bound) => actual <= bound),
    greater_than: comparison('above', (actual, bound) => actual > bound),
    greater_than_equal: comparison('of at least', (actual, bound) => actual >= bound),
    between_exclusive: range('exclusive', (actual, low, high) => low < actual && actual < high),
    between_inclusive: range('inclusive', (actual, low, high) => low <= actual && actual <= high),
    regexp_match: (actual, pattern) =>
      check(pattern.test(actual), () => `expected a match for ${pattern} but got ${show(actual)}`),
    class_string: (object, name) => assertions.equals(Object.prototype.toString.call(object), `[object ${name}]`),
    own_property: (object, key) => check(owns(object, key), () => `expected the own property ${show(key)}`),
    not_own_property: (object, key) =>
      check(!owns(object, key), () => `did not expect the own property ${show(key)}`),
    inherits: (object, key) =>
      check(key in object && !owns(object, key), () => `expected ${show(key)} to be inherited`),
    idl_attribute: (object, key) => assertions.inherits(object, key),
    readonly(object, key) {
      const before = object[key];
      Reflect.set(object, key, before + 'a');
      const after = object[key];
      Reflect.set(object, key, before);
      check(Object.is(before, after), () => `${show(key)} could be changed`);
    },
    implements: (condition) => check(condition, () => 'the feature is missing'),
    implements_optional(condition) {
      if (!condition) throw new OptionalFeatureUnsupportedError(assertion.description);
    },
    unreached: () => check(false, () => 'this code should not have run'),
  };

  /** @type {Record<string, unknown>} */
  const globals = {};

  for (const [kind, steps] of Object.entries(assertions)) {
    globals[`assert_${kind}`] = (/** @type {any[]} */ ...args) => {
      assertion = { name: `assert_${kind}`, description: String(args[steps.length] ?? '') };
      steps(...args);
    };
  }

  for (const [kind, expect] of Object.entries(exceptionKinds)) {
    /** @param {string} name @param {any[]} args The exception, the subject and a description. */
    const prepare = (name, args) => {
      // The DOMException constructor of another global may come before the subject. Here there is only one.
      if (kind === 'dom' && args[1] === DOMException) args.splice(1, 1);
      const [wanted, matches] = expect(/** @type {never} */ (args[0]));
      const context = { name, description: String(args[2] ?? '') };
      check(kind !== 'dom' || args[3] === undefined, () => 'it was given too many arguments', context);
      return {
        subject: args[1],
        onReturn: () => check(false, () => `expected ${wanted} but there was no exception`, context),
        onThrow(/** @type {unknown} */ thrown) {
          if (thrown instanceof AssertionError) throw thrown;
          check(matches(thrown), () => `expected ${wanted} but got ${show(thrown)}`, context);
        },
      };
    };
    globals[`assert_throws_${kind}`] = (/** @type {any[]} */ ...args) => {
      const { subject, onReturn, onThrow } = prepare(`assert_throws_${kind}`, args);
      // Or calling it would throw the very TypeError that may be expected.
      if (typeof subject !== 'function') throw new TypeError(`assert_throws_${kind} takes a function`);
      try {
        subject();
      } catch (thrown) {
        return onThrow(thrown);
      }
      onReturn();
    };
    globals[`promise_rejects_${kind}`] = (/** @type {Test} */ test, /** @type {any[]} */ ...args) => {
      const { subject, onReturn, onThrow } = prepare(`promise_rejects_${kind}`, args);
      return subject.then(test.step_func(onReturn), onThrow);
    };
  }

  /** @param {Callback} assert @param {unknown} actual @param {unknown[]} alternatives @param {unknown[]} rest */
  function assert_any(assert, actual, alternatives, ...rest) {
    const problems = [];
    for (const expected of alternatives) {
      try {
        return assert(actual, expected, ...rest);
      } catch (error) {
        problems.push(/** @type {Error} */ (error).message);
      }
    }
    throw new AssertionError(problems.join('\n'));
  }

  // ---- The harness

  /** @type {Test[]} */
  const tests = [];
  /** @type {Record<'start' | 'test_state' | 'result' | 'completion', Callback[]>} */
  const listeners = { start: [], test_state: [], result: [], completion: [] };
  const settings = { explicit_done: !isWindow, allow_uncaught_exception: false, timeout_multiplier: 1 };
  /** @type {{status: number, message: string | null, stack: string | null}} */
  const harness = { ...HarnessStatus, status: HarnessStatus.OK, message: null, stack: null };
  /** @type {Test | undefined} The test that is the whole file. */
  let singleTest;
  /** What the harness waits for: unfinished tests, workers and setup, and at first the load event. */
  let awaited = isWindow ? 1 : 0;
  let isComplete = false;
  let hasResults = false;
  let hasPromiseSetup = false;
  let unnamedCount = 0;
  /** Promise tests run one after another. @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /** @param {keyof listeners} event @param {unknown[]} args */
  const notify = (event, ...args) => listeners[event].forEach((listener) => listener(...args));

  function complete() {
    if (isComplete) return;
    isComplete = true;
    const names = new Set();
    const twin = tests.find(({ name }) => names.size === names.add(name).size);
    if (twin && harness.status === HarnessStatus.OK) reportMisuse(`more than one test is named ${show(twin.name)}`);
    notify('completion', tests, harness);
  }

  function completeIfDone() {
    if (awaited === 0 && !settings.explicit_done && tests.length > 0) complete();
  }

  function stopAwaiting() {
    --awaited;
    completeIfDone();
  }

  /** @param {any} error @returns {{message: string, stack: string | null}} */
  const describeError = (error) => ({
    message: error instanceof AssertionError ? error.message : error instanceof Error ? String(error) : show(error),
    stack: error?.stack ?? null,
  });

  /**
   * Something went wrong outside every test.
   * @param {unknown} error
   * @param {boolean} [mayBeOptional] Whether a missing optional feature skips the page instead of failing it.
   */
  function failHarness(error, prefix = '', mayBeOptional = false) {
    if (harness.status === HarnessStatus.ERROR) return;
    const { message, stack } = describeError(error);
    const isOptional = mayBeOptional && error instanceof OptionalFeatureUnsupportedError;
    Object.assign(harness, {
      status: isOptional ? HarnessStatus.PRECONDITION_FAILED : HarnessStatus.ERROR,
      message: prefix + message,
      stack,
    });
  }

  /** The page has used the harness wrongly. @param {string} problem */
  function reportMisuse(problem) {
    failHarness(new AssertionError(problem));
  }

  function defaultName() {
    const title = (isWindow && document.title) || Reflect.get(self, 'META_TITLE') || 'Untitled';
    return unnamedCount++ > 0 ? `${title} ${unnamedCount - 1}` : title;
  }

  class Test {
    /** @param {string} [name] */
    constructor(name) {
      if (singleTest) throw new Error('a page with single_test can have no other test');
      this.name = name ? String(name) : defaultName();
      this.status = NOTRUN;
      /** @type {string | null} */
      this.message = null;
      /** @type {string | null} */
      this.stack = null;
      this.isDone = false;
      /** @type {Callback[]} */
      this.cleanups = [];
      /** Called once the cleanups are over. @type {Callback | undefined} */
      this.onFinished = undefined;
      this.index = tests.push(this) - 1;
      ++awaited;
      if (this.index === 0) notify('start', settings);
      notify('test_state', this);
    }

    /** @param {Callback} steps @param {unknown} [receiver] @param {unknown[]} args */
    step(steps, receiver = this, ...args) {
      if (this.isDone || isComplete) return undefined;
      if (this.status === NOTRUN) {
        // What it will be unless it finishes.
        this.status = TIMEOUT;
        notify('test_state', this);
      }
      try {
        return steps.apply(receiver, args);
      } catch (error) {
        return this.fail(error);
      }
    }

    /** @param {Callback} steps @param {unknown} [receiver] */
    step_func(steps, receiver = this) {
      return (/** @type {unknown[]} */ ...args) => this.step(steps, receiver, ...args);
    }

    /** @param {Callback} [steps] @param {unknown} [receiver] */
    step_func_done(steps, receiver = this) {
      return (/** @type {unknown[]} */ ...args) => {
        if (steps) this.step(steps, receiver, ...args);
        this.done();
      };
    }

    /** @param {string} [description] */
    unreached_func(description) {
      return this.step_func(() => /** @type {Callback} */ (globals.assert_unreached)(description));
    }

    /** @param {Callback} steps @param {number} delay @param {unknown[]} args */
    step_timeout(steps, delay, ...args) {
      return step_timeout(this.step_func(steps), delay, ...args);
    }

    /** @param {Callback} condition @param {Callback} steps */
    step_wait_func(condition, steps, description = '', timeout = 3000, interval = 100) {
      const decide = (/** @type {unknown} */ holds) => {
        if (holds) return steps();
        check(timeout > 0, () => 'the condition never held', { name: 'step_wait', description });
        this.step_timeout(() => this.step_wait_func(condition, steps, description, timeout - interval, interval),
          interval);
      };
      this.step(() => {
        const result = condition();
        return result?.then ? result.then(this.step_func(decide), this.fail.bind(this)) : decide(result);
      });
    }

    /** @param {Callback} condition @param {Callback} [steps] @param {any[]} rest */
    step_wait_func_done(condition, steps, ...rest) {
      this.step_wait_func(condition, this.step_func_done(steps), ...rest);
    }

    /** @param {Callback} condition @param {any[]} rest */
    step_wait(condition, ...rest) {
      return new Promise((resolve) => this.step_wait_func(condition, resolve, ...rest));
    }

    /** @param {Callback} cleanup */
    add_cleanup(cleanup) {
      this.cleanups.push(cleanup);
    }

    get_signal() {
      const controller = new AbortController();
      this.isDone ? controller.abort() : this.add_cleanup(() => controller.abort());
      return controller.signal;
    }

    force_timeout() {
      this.finish({ status: TIMEOUT, message: 'the test gave up waiting' });
    }

    done() {
      this.finish({ status: PASS });
    }

    /** @param {unknown} error */
    fail(error) {
      const status = error instanceof OptionalFeatureUnsupportedError ? PRECONDITION_FAILED : FAIL;
      this.finish({ status, ...describeError(error) });
    }

    /** @param {Partial<Result>} result */
    finish(result) {
      if (this.isDone) return;
      Object.assign(this, result, { isDone: true });
      const onError = (/** @type {unknown} */ error) => failHarness(error, `a cleanup of "${this.name}" failed: `);
      const unfinished = this.cleanups.flatMap((cleanup) => {
        try {
          const outcome = cleanup();
          if (this.onFinished && typeof outcome?.then === 'function') return [outcome.then(undefined, onError)];
          if (outcome !== undefined) onError(new AssertionError(`it returned ${show(outcome)}`));
          return [];
        } catch (error) {
          onError(error);
          return [];
        }
      });
      const report = () => {
        hasResults = true;
        notify('result', this);
        this.onFinished?.();
        stopAwaiting();
      };
      unfinished.length > 0 ? Promise.all(unfinished).then(report) : report();
    }
  }
  Object.assign(Test.prototype, { PASS, FAIL, TIMEOUT, NOTRUN, PRECONDITION_FAILED });

  /** A test that starts at once. @param {string} [name] */
  function makeImmediateTest(name) {
    if (hasPromiseSetup) reportMisuse('only a promise_test can wait for promise_setup');
    return new Test(name);
  }

  /** @param {Test} made @param {Callback} body */
  function runBody(made, body) {
    const result = made.step(body, made, made);
    // Whatever such a body did after its first await would go unchecked.
    if (result?.then && !made.isDone) made.fail(new AssertionError('a test that awaits must be a promise_test'));
    else if (result !== undefined) reportMisuse(`"${made.name}" returned ${show(result)}, which nothing checks`);
  }

  /** @param {Callback} body @param {string} [name] */
  function test(body, name) {
    const made = makeImmediateTest(name);
    runBody(made, body);
    made.done();
  }

  /** @param {Callback | string} [body] @param {string} [name] */
  function async_test(body, name) {
    if (typeof body !== 'function') return makeImmediateTest(body);
    const made = makeImmediateTest(name);
    runBody(made, body);
    return made;
  }

  /** @param {Callback} body @param {string} [name] */
  function promise_test(body, name) {
    const made = new Test(name);
    queue = queue.then(() => new Promise((resolve) => {
      made.onFinished = resolve;
      const result = made.step(body, made, made);
      if (typeof result?.then !== 'function') made.fail(new AssertionError('a promise_test must return a promise'));
      else Promise.resolve(result).then(() => made.done(), (error) => made.fail(error));
    }));
  }

  /** @param {Callback} body @param {[string, ...unknown[]][]} rows */
  function generate_tests(body, rows) {
    for (const [name, ...args] of rows) test((made) => void body.apply(made, args), name);
  }

  /** @param {any} steps A function, or the properties. @param {any} [properties] */
  function setup(steps, properties = typeof steps === 'function' ? {} : steps) {
    if (hasResults) return;
    // Only done() ends the wait for it.
    Object.assign(settings, properties, settings.explicit_done ? { explicit_done: true } : {});
    if (properties?.single_test) {
      if (tests.length > 0) throw new Error('single_test must be set up before any test');
      (singleTest = new Test()).step(() => {});
      settings.explicit_done = true;
    }
    try {
      if (typeof steps === 'function') steps();
    } catch (error) {
      failHarness(error, '', true);
      complete();
    }
  }

  /** @param {Callback} steps @param {object} [properties] */
  function promise_setup(steps, properties = {}) {
    hasPromiseSetup = true;
    queue = queue.then(() => {
      setup(properties);
      const result = steps();
      if (typeof result?.then !== 'function') throw new AssertionError('a promise_setup must return a promise');
      return result;
    }).catch((error) => {
      failHarness(error);
      complete();
    });
  }

  function done() {
    settings.explicit_done = false;
    singleTest?.done();
    if (tests.length > 0) return completeIfDone();
    if (harness.status === HarnessStatus.OK) reportMisuse('done() was called before there was any test');
    complete();
  }

  function timeout() {
    if (harness.status === HarnessStatus.OK) harness.status = HarnessStatus.TIMEOUT;
    complete();
  }

  /** @param {Callback} callback @param {number} delay @param {unknown[]} args */
  function step_timeout(callback, delay, ...args) {
    return setTimer(callback, delay * settings.timeout_multiplier, ...args);
  }

  /** @param {EventTarget} target @param {string} type @param {Callback} listener */
  function on_event(target, type, listener) {
    target.addEventListener(type, listener);
  }

  /** Fails the test on any of these events that it is not waiting for. */
  class EventWatcher {
    /**
     * @param {Test} owner @param {EventTarget} target @param {string | string[]} types
     * @param {() => Promise<unknown>} [startTimeout] Called for each wait, which fails if this is fulfilled first.
     */
    constructor(owner, target, types, startTimeout) {
      this.owner = owner;
      this.startTimeout = startTimeout;
      /** @type {{types: string[], events: Event[], settle: Callback} | undefined} */
      this.waiting = undefined;
      const listener = owner.step_func((/** @type {Event} */ event) => {
        const { types: wanted = [], events = [], settle } = this.waiting ?? {};
        const next = wanted[events.length];
        check(event.type === next, () => `expected ${next ?? 'no event'} but got ${event.type}`,
          { name: 'EventWatcher', description: '' });
        if (events.push(event) < wanted.length) return;
        this.waiting = undefined;
        settle?.(events);
      });
      for (const type of [types].flat()) target.addEventListener(type, listener);
      this.stop_watching = () => [types].flat().forEach((type) => target.removeEventListener(type, listener));
      owner.add_cleanup(this.stop_watching);
    }

    /** @param {string | string[]} types @param {{record?: string}} [options] */
    wait_for(types, options) {
      return new Promise((resolve) => {
        if (this.waiting) throw new Error('the EventWatcher is already waiting');
        const settle = (/** @type {Event[]} */ events) => resolve(options?.record === 'all' ? events : events.at(-1));
        const waiting = { types: [types].flat(), events: [], settle };
        this.waiting = waiting;
        this.startTimeout?.().then(this.owner.step_func(() => check(this.waiting !== waiting,
          () => `timed out waiting for ${waiting.types.slice(waiting.events.length).join(', ')}`,
          { name: 'EventWatcher', description: '' })));
      });
    }
  }

  /** @param {Worker} worker Runs tests with this same harness. */
  function fetch_tests_from_worker(worker) {
    ++awaited;
    // Whether an error fails the tests is for the worker's harness to say.
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      console.error(event.message ?? 'The worker did not load');
    });
    return new Promise((resolve) => {
      worker.addEventListener('message', ({ data }) => {
        if (data?.type !== 'complete') return;
        for (const result of data.tests) new Test(result.name).finish(result);
        if (harness.status !== HarnessStatus.ERROR && data.status.status !== HarnessStatus.OK)
          Object.assign(harness, data.status);
        resolve(undefined);
        stopAwaiting();
      });
    });
  }

  /** @param {unknown} error */
  function onUncaught(error, prefix = 'Uncaught ') {
    if (singleTest && !singleTest.isDone) singleTest.fail(error);
    else if (!settings.allow_uncaught_exception) failHarness(error, prefix, true);
    if (!settings.allow_uncaught_exception) done();
  }

  self.addEventListener('error', (event) => onUncaught(event.error ?? event.message));
  self.addEventListener('unhandledrejection', (event) => onUncaught(event.reason, 'Uncaught (in promise) '));
  if (isWindow) {
    // A later task, so that the page's own load listeners can still add tests.
    self.addEventListener('load', () => setTimer(stopAwaiting));
  } else {
    listeners.completion.push(() => postMessage({
      type: 'complete',
      tests: tests.map(({ name, status, message, stack }) => ({ name, status, message, stack })),
      status: harness,
    }));
  }

  for (const [event, list] of Object.entries(listeners))
    globals[`add_${event}_callback`] = (/** @type {Callback} */ listener) => void list.push(listener);
  Object.assign(self, globals, {
    AssertionError, EventWatcher, OptionalFeatureUnsupportedError, assert_any, async_test, done,
    fetch_tests_from_worker, format_value: show, generate_tests, on_event, promise_setup, promise_test, setup,
    step_timeout, test, timeout,
  });
})();
