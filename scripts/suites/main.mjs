// The body of scripts/conformance: sorts each suite's files, runs those in scope, and prints the figures.
import { execFile } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { test262 } from './test262.mjs';
import { wpt } from './wpt.mjs';

/**
 * @typedef {{name: string, source: string, root: string}} File  Its name is its path below `root`.
 * @typedef {(...args: string[]) => Promise<{status: number | null, out: string, err: string}>} Taskwheel
 * @typedef {object} Suite
 * @property {string} title
 * @property {string} landmark  A file that every checkout has.
 * @property {string[]} folders  Where its files are counted.
 * @property {(file: File) => boolean} isTest  False for a helper.
 * @property {[string, (file: File) => boolean][]} leftOut  Each reason not to run a test. The first that fits counts.
 * @property {(file: File) => string[]} lacks  What the test needs and taskwheel lacks. It is run all the same.
 * @property {(name: string) => string} areaOf
 * @property {(file: File, taskwheel: Taskwheel) => Promise<string | undefined>} run  Gives why it failed, if it did.
 * @typedef {{name: string, lacks: string[], failure?: string}} Result
 */

/** No run should get near this, since taskwheel has limits of its own. */
const KILL_AFTER_MS = 30_000;

/** @param {string} program @returns {Taskwheel} */
const commandFor = (program) => (...args) => new Promise((resolve, reject) => {
  const child = execFile(program, args, { timeout: KILL_AFTER_MS, killSignal: 'SIGKILL', maxBuffer: Infinity },
    (error, out, err) => (error?.syscall ? reject(error) : resolve({ status: child.exitCode, out, err })));
});

/** @param {string} root @param {string} folder @returns {string[]} */
function filesBelow(root, folder) {
  return readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = `${folder}/${entry.name}`;
    return entry.isDirectory() ? filesBelow(root, name) : entry.isFile() ? [name] : [];
  });
}

/** @template T @param {T[]} items @param {(item: T) => string[]} keysOf @returns {[string, T[]][]} Sorted by key. */
function groupBy(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) (groups.get(key) ?? groups.set(key, []).get(key)).push(item);
  }
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** @param {number} count @param {string} text */
const printCount = (count, text) => console.log(`${String(count).padStart(8)}  ${text}`);

/** @param {Result[]} results @param {string} text */
function printScore(results, text) {
  const passed = results.filter((result) => !result.failure).length;
  // Rounded down, so that only a full score shows as 100%.
  const percent = results.length > 0 ? ` (${(Math.floor((1000 * passed) / results.length) / 10).toFixed(1)}%)` : '';
  printCount(passed, `of ${results.length}${percent} ${text}`);
}

/**
 * Says how many files there are and why some are not run, and gives the names of the rest.
 * @param {Suite} suite @param {string} root @param {string} prefix
 */
function chooseFiles(suite, root, prefix) {
  const absent = suite.folders.filter((folder) => !existsSync(path.join(root, folder)));
  if (absent.length > 0) console.log(`Not in this checkout: ${absent.join(', ')}`);
  const names = suite.folders.filter((folder) => !absent.includes(folder))
    .flatMap((folder) => filesBelow(root, folder)).filter((name) => name.startsWith(prefix)).sort();
  const tests = names.flatMap((name) => {
    const file = readFile(root, name);
    return suite.isTest(file) ? [{ name, reason: suite.leftOut.find(([, fits]) => fits(file))?.[0] }] : [];
  });
  printCount(names.length, `files${prefix && ` whose path starts with ${prefix}`}`);
  printCount(names.length - tests.length, 'are helpers or data');
  printCount(tests.length, 'are tests');
  for (const [reason, group] of groupBy(tests, (test) => (test.reason ? [test.reason] : [])))
    printCount(group.length, `are left out: ${reason}`);
  return tests.filter((test) => !test.reason).map((test) => test.name);
}

/** @param {string} root @param {string} name @returns {File} */
const readFile = (root, name) => ({ root, name, source: readFileSync(path.join(root, name), 'utf8') });

/** @param {Suite} suite @param {string} root @param {ReturnType<typeof readOptions>} options */
async function measure(suite, root, { program, only, every, jobs }) {
  console.log(`${suite.title}\n`);
  const inScope = chooseFiles(suite, root, only);
  const names = inScope.filter((_, index) => index % every === 0);
  printCount(inScope.length, 'are in scope');
  if (every > 1) printCount(names.length, `are run: this is a sample of one in ${every}`);
  if (names.length === 0) throw new Error(`there is no test to run in ${root}`);

  /** @type {Result[]} */
  const results = [];
  // The jobs share one iterator, so each file is taken once.
  const queue = names.entries();
  await Promise.all(Array.from({ length: jobs }, async () => {
    for (const [index, name] of queue) {
      const file = readFile(root, name);
      results[index] = { name, lacks: suite.lacks(file), failure: await suite.run(file, commandFor(program)) };
    }
  }));

  console.log('\nBy folder:');
  for (const [area, group] of groupBy(results, ({ name }) => [suite.areaOf(name)])) printScore(group, area);
  console.log('\nBy what a test needs and taskwheel lacks (a test may need several):');
  for (const [feature, group] of groupBy(results, ({ lacks }) => lacks)) printScore(group, feature);
  console.log('\nIn all:');
  printScore(results, 'pass');
  printScore(results.filter(({ lacks }) => lacks.length === 0), 'pass among those that need nothing of that list\n');
  return results;
}

function readOptions() {
  const names = ['program', 'test262', 'wpt', 'only', 'every', 'jobs', 'failures'];
  const { values } = parseArgs({ options: Object.fromEntries(names.map((name) => [name, { type: 'string' }])) });
  /** @param {string} name @param {number} usual */
  const count = (name, usual) => {
    if (!/^[1-9]\d*$/.test(values[name] ?? '1')) throw new Error(`--${name} takes a whole number from 1 up`);
    return Number(values[name] ?? usual);
  };
  /** @type {[Suite, string][]} */
  const checkouts = Object.entries({ test262, wpt }).flatMap(([name, suite]) => {
    if (values[name] === undefined) return [];
    if (!existsSync(path.join(values[name], suite.landmark)))
      throw new Error(`${values[name]} is not a checkout of ${name}: it has no ${suite.landmark}`);
    return [[suite, path.resolve(values[name])]];
  });
  if (checkouts.length === 0) throw new Error('name a checkout with --test262 FOLDER or --wpt FOLDER');
  const { program, only = '', failures } = values;
  return { program, only, failures, checkouts, every: count('every', 1), jobs: count('jobs', availableParallelism()) };
}

try {
  const options = readOptions();
  // The list must be a new file, since a slip could name any.
  if (options.failures) writeFileSync(options.failures, '', { flag: 'wx' });
  for (const [suite, root] of options.checkouts) {
    for (const { name, failure } of await measure(suite, root, options)) {
      if (failure && options.failures)
        appendFileSync(options.failures, `${name}\t${failure.replace(/[\s\p{Cc}]+/gu, ' ').slice(0, 200)}\n`);
    }
  }
} catch (error) {
  console.error(`conformance: ${error.message}`);
  process.exitCode = 2;
}
