// Checks that watching changes nothing: with every view on, each ordering case logs what `run` prints.
// Usage: node same_output_test.mjs PROGRAM FOLDER...
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const [program, ...folders] = process.argv.slice(2);

/**
 * @param {string} folder
 * @returns {string[]}
 */
function findCases(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === 'node_modules' ? [] : findCases(file);
    const stem = file.replace(/\.(html|m?js)$/, '');
    return stem !== file && (existsSync(`${stem}.expected`) || existsSync(`${stem}.seen`)) ? [file] : [];
  });
}

/**
 * @param {string} file
 * @param {string[]} command
 */
function runCase(file, command) {
  const host = /^\/\/ host: (\w+)/.exec(readFileSync(file, 'utf8'))?.[1]
    ?? { node: 'node', races: 'node', node10: 'node10' }[path.basename(path.dirname(file))] ?? 'browser';
  const steps = file.replace(/\.\w+$/, '.steps');
  return spawnSync(program, [...command, file, '--host', host, ...(existsSync(steps) ? ['--steps', steps] : [])],
    { encoding: 'utf8', maxBuffer: Infinity, timeout: 120_000 });
}

const cases = folders.flatMap(findCases);
const failures = cases.filter((file) => {
  const plain = runCase(file, ['run']);
  const watched = runCase(file, ['explain', '--json', '--html', '/dev/null', '--perfetto', '/dev/null']);
  if (plain.status === watched.status && watched.stdout) {
    const logs = JSON.parse(watched.stdout).events.filter(({ level }) => level === 'log');
    if (logs.map(({ text }) => `${text}\n`).join('') === plain.stdout && !/Sanitizer|runtime error:/.test(watched.stderr)) return false;
  }
  console.log(`${file}: status ${plain.status} from run and ${watched.status} from explain\n${watched.stderr}`);
  return true;
});
console.log(`${cases.length - failures.length} passed, ${failures.length} failed`);
process.exitCode = failures.length > 0 || cases.length === 0 ? 1 : 0;
