// Timing whole processes, and showing the results.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const RUNS = Number(process.env.RUNS ?? 3);
const SECONDS_TO_GIVE_UP = '20';

export const scratch = mkdtempSync(path.join(tmpdir(), 'taskwheel-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Nothing if it does not end in time. The memory is that of the largest process.
 * @param {string[]} command
 * @returns {{status: number | null, lines: string[], megabytes: number} | undefined}
 */
export function runOnce(command) {
  const report = path.join(scratch, 'memory');
  const { stdout, status } = spawnSync('timeout', [SECONDS_TO_GIVE_UP, '/usr/bin/time', '-qf%M', '-o', report, ...command],
    { encoding: 'utf8', maxBuffer: Infinity, stdio: ['ignore', 'pipe', 'ignore'] });
  if (status === 124) return undefined;
  return { status, lines: stdout.trimEnd().split('\n'), megabytes: Number(readFileSync(report, 'utf8')) / 1024 };
}

/** The median, in milliseconds. A quick command is run many more times. @param {string[]} command */
export function timeCommand(command) {
  const report = path.join(scratch, 'times.json');
  const quoted = command.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
  /** @param {number} runs @returns {number} */
  const time = (runs) => {
    const { status, stderr } = spawnSync('hyperfine', ['-N', '--ignore-failure', `--runs=${runs}`, '--export-json', report, quoted]);
    if (status !== 0) throw new Error(`hyperfine failed: ${stderr}`);
    return JSON.parse(readFileSync(report, 'utf8')).results[0].median * 1000;
  };
  const first = time(RUNS);
  return first < 20 ? time(RUNS * 20) : first;
}

/** @template T @param {() => T} measure */
export const repeat = (measure) => Array.from({ length: RUNS }, measure);

/** To about three figures. @param {number | undefined} value */
export const figure = (value) => (value === undefined || !Number.isFinite(value) ? '–' : value.toFixed(value < 10 ? 1 : 0));

/** One row of a Markdown table. @param {string[]} cells */
export const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

/** @param {string} title @param {string[]} cells */
export function printHeading(title, ...cells) {
  console.log(`\n${title}\n`);
  printRow(...cells);
  printRow(...cells.map(() => '---'));
}
