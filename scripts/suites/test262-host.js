// What test262 asks of its host, as far as a page can give it. There is no `createRealm`, `gc`, `agent` or `IsHTMLDDA`,
// so a test that needs one fails.
(function () {
  'use strict';

  // Tests may replace these.
  const log = console.log.bind(console);
  const clone = structuredClone.bind(self);
  const describe = String;

  /** While `evalScript` runs, it takes the errors. @type {((error: unknown) => void) | undefined} */
  let catchError;

  /** Runs a classic script in the global scope, and throws what that throws. @param {string} source */
  function evalScript(source) {
    const outer = catchError;
    let outcome;
    catchError = (error) => (outcome = { error });
    const script = document.createElement('script');
    script.text = source;
    document.head.append(script);
    catchError = outer;
    if (outcome) throw outcome.error;
  }

  addEventListener('error', (event) => {
    event.preventDefault();
    if (catchError) return catchError(event.error);
    log(`host: threw ${event.error?.constructor?.name} ${describe(event.message)}`);
  });
  // The language gives these no meaning.
  addEventListener('unhandledrejection', (event) => event.preventDefault());
  document.addEventListener('load', (event) => event.target.id === 'test262-case' && log('host: ran'), true);

  const $262 = { global: self, evalScript, detachArrayBuffer: (buffer) => void clone(null, { transfer: [buffer] }) };
  Object.defineProperty(self, '$262', { value: $262, writable: true, configurable: true });
  Object.defineProperty(self, 'print', { value: (text) => log(describe(text)), writable: true, configurable: true });
})();
