// The scope of test262, and how one of its files is run.
// https://github.com/tc39/test262/blob/main/INTERPRETING.md
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** @typedef {import('./main.mjs').File} File */

/** The suite's names for the features that taskwheel does not have. Their tests count in the first figure. */
const LACKING = new Set([
  'Array.fromAsync', 'Atomics', 'BigInt', 'Error.isError', 'Float16Array', 'IsHTMLDDA', 'Iterator.prototype.join',
  'Math.sumPrecise', 'RegExp.escape', 'ShadowRealm', 'SharedArrayBuffer', 'Temporal', 'await-dictionary', 'cross-realm',
  'decorators', 'error-stack-accessor', 'explicit-resource-management', 'immutable-arraybuffer', 'import-bytes',
  'import-defer', 'import-text', 'iterator-chunking', 'iterator-helpers', 'iterator-includes', 'iterator-sequencing',
  'joint-iteration', 'json-parse-with-source', 'regexp-duplicate-named-groups', 'regexp-modifiers', 'regexp-v-flag',
  'resizable-arraybuffer', 'set-methods', 'source-phase-imports', 'tail-call-optimization', 'uint8array-base64',
  'upsert',
]);

const HOST = readFileSync(new URL('test262-host.js', import.meta.url), 'utf8');

/** Reads the few keys of a test's YAML that matter here. @param {string} source */
function metadataOf(source) {
  const yaml = (source.match(/\/\*---(.*?)---\*\//s)?.[1] ?? '').replace(/\r\n?/g, '\n');
  /** @param {string} key Its list is in brackets, or has a dash on each line. */
  const list = (key) =>
    yaml.match(new RegExp(`^${key}:\\s*(\\[[^\\]]*|(?:\\s*^\\s*- .*)+)`, 'm'))?.[1].match(/\w[\w./-]*/g) ?? [];
  const expectedError = yaml.match(/^negative:[^]*?^\s+type:\s*(\w+)/m)?.[1];
  return { flags: list('flags'), includes: list('includes'), features: list('features'), expectedError };
}

/**
 * Copies the files beside a test that it names, and those that they name, for it to import.
 * @param {string} source @param {string} from @param {string} to
 */
function copyImports(source, from, to) {
  for (const [, name] of source.matchAll(/['"`]\.\/([\w.-]+)['"`]/g)) {
    if (existsSync(path.join(to, name)) || !existsSync(path.join(from, name))) continue;
    copyFileSync(path.join(from, name), path.join(to, name));
    copyImports(readFileSync(path.join(to, name), 'utf8'), from, to);
  }
}

/**
 * Gives why a run failed, if it did.
 * @param {Awaited<ReturnType<import('./main.mjs').Taskwheel>>} run
 * @param {ReturnType<typeof metadataOf>} metadata
 */
function judge({ status, out, err }, { flags, expectedError }) {
  if (status !== 0) return `ended with status ${status}: ${err}`;
  if (!/^host: ran$/m.test(out)) return `did not run: ${err}`;
  const [, type, message] = out.match(/^host: threw (\S*) (.*)/m) ?? [];
  if (type !== expectedError) return message ?? `threw no ${expectedError}`;
  if (expectedError || !flags.includes('async')) return undefined;
  return out.match(/^Test262:AsyncTestFailure.*/m)?.[0] ??
    (/^Test262:AsyncTestComplete$/m.test(out) ? undefined : 'never finished');
}

/**
 * Runs the file in a page of its own, in each mode that it asks for: by default sloppy and then strict.
 * @param {File} file @param {import('./main.mjs').Taskwheel} taskwheel
 */
async function run({ root, name, source }, taskwheel) {
  const metadata = metadataOf(source);
  const has = (/** @type {string} */ flag) => metadata.flags.includes(flag);
  const prologues = has('onlyStrict') ? ['"use strict";\n'] : ['noStrict', 'module', 'raw'].some(has) ? [''] :
    ['', '"use strict";\n'];
  const includes = has('raw') ? [] :
    ['assert.js', 'sta.js', ...(has('async') ? ['doneprintHandle.js'] : []), ...metadata.includes];
  const harness = includes.map((include) => readFileSync(path.join(root, 'harness', include), 'utf8')).join('\n');
  const { dir, base } = path.parse(path.join(root, name));

  const folder = mkdtempSync(path.join(tmpdir(), 'test262-'));
  /** @param {string} file @param {string} text */
  const write = (file, text) => writeFileSync(path.join(folder, file), text);
  try {
    copyImports(source, dir, folder);
    write('_page.html', `<!doctype html><meta charset=utf-8><script>${HOST}</script><script src=_harness.js></script>` +
      `<script id=test262-case ${has('module') ? 'type=module' : ''} src="${encodeURIComponent(base)}"></script>`);
    for (const prologue of prologues) {
      write('_harness.js', prologue + harness);
      write(base, prologue + source);
      const failure = judge(await taskwheel('run', path.join(folder, '_page.html'), '--max-cpu', '10'), metadata);
      if (failure) return prologue ? `in strict mode: ${failure}` : failure;
    }
    return undefined;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** @type {import('./main.mjs').Suite} */
export const test262 = {
  title: 'test262: a file passes if it does in each mode that it asks for',
  landmark: 'harness/assert.js',
  folders: ['annexB', 'built-ins', 'harness', 'intl402', 'language', 'staging'].map((folder) => `test/${folder}`),
  isTest: ({ name }) => name.endsWith('.js') && !name.includes('_FIXTURE'),
  leftOut: [
    ['they test Intl, which is another standard', ({ name }) => name.startsWith('test/intl402/')],
    ['they are staged, and not yet part of the suite', ({ name }) => name.startsWith('test/staging/')],
    ['they test the suite\'s own harness', ({ name }) => name.startsWith('test/harness/')],
  ],
  lacks: ({ source }) => metadataOf(source).features.filter((feature) => LACKING.has(feature)),
  areaOf: (name) => name.split('/').slice(0, 2).join('/'),
  run,
};
