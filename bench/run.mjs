// The benchmarks behind scripts/bench.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { figure, median, printHeading, printRow, repeat, runOnce, scratch, timeCommand } from './measure.mjs';
import { isLastLine, siblingOf } from './pages.mjs';

const here = import.meta.dirname;
const taskwheel = path.join(here, '../build/taskwheel');
const PEERS = (process.env.PEERS ?? 'chromium jsdom happy-dom').split(' ');

/** @param {string} file */
const nameOf = (file) => path.parse(file).name;

/** @param {string} name @param {string} text */
function writeScratch(name, text) {
  const file = path.join(scratch, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

/** @param {string} file */
function ourCommand(file) {
  const steps = siblingOf(file, '.steps');
  return [taskwheel, 'run', file, ...(existsSync(steps) ? ['--steps', steps] : [])];
}

/** @param {string} file @param {string[]} [options] */
function measureOurs(file, options = []) {
  const command = [...ourCommand(file), ...options];
  const run = runOnce(command);
  const line = run?.lines.at(-1) ?? '';
  if (!run || !isLastLine(file)(line)) throw new Error(`taskwheel did not finish ${file}`);
  return { line, megabytes: run.megabytes, whole: timeCommand(command) };
}

/** Nothing unless the peer ends with the same line. @param {string} peer @param {string} file @param {string} line */
function measurePeer(peer, file, line) {
  const command = [process.execPath, path.join(here, 'peer.mjs'), peer, file];
  const run = runOnce(command);
  if (run?.lines[0] !== line) {
    console.error(`${peer} ${run?.lines[0] ? `logged "${run.lines[0]}", not "${line}",` : 'did not finish'} on ${nameOf(file)}`);
    return undefined;
  }
  const warm = median(repeat(() => Number(runOnce([...command, '--warm'])?.lines[1] ?? Infinity)));
  return { megabytes: run.megabytes, whole: timeCommand(command), warm };
}

/** @type {Record<string, (pages: string[]) => void>} */
const SECTIONS = {
  peers(pages) {
    printHeading('Milliseconds, as warm / whole process for a peer. A ratio is the best peer over taskwheel.',
      'Page', 'taskwheel', ...PEERS, 'Whole', 'Warm', 'MB', 'Least peer MB');
    for (const file of pages) {
      const ours = measureOurs(file);
      const peers = PEERS.map((peer) => measurePeer(peer, file, ours.line));
      const best = (/** @type {'whole' | 'warm' | 'megabytes'} */ key) => Math.min(...peers.map((peer) => peer?.[key] ?? Infinity));
      printRow(nameOf(file), figure(ours.whole), ...peers.map((peer) => (peer ? `${figure(peer.warm)} / ${figure(peer.whole)}` : '–')),
        figure(best('whole') / ours.whole), figure(best('warm') / ours.whole), figure(ours.megabytes), figure(best('megabytes')));
    }
  },

  scaling(pages) {
    printHeading('Each page at ten times its size.', 'Page', 'ms', 'Ten times', 'Ratio', 'MB', 'Ten times', 'Ratio');
    for (const file of pages) {
      const text = readFileSync(file, 'utf8');
      const larger = text.replace(/const N = \d+/, '$&0');
      if (larger === text) continue;
      const [one, ten] = [file, writeScratch('larger.html', larger)].map((each) => measureOurs(each, ['--max-cpu', '20', '--max-memory', '4000']));
      printRow(nameOf(file), ...[one.whole, ten.whole, ten.whole / one.whole].map(figure),
        ...[one.megabytes, ten.megabytes, ten.megabytes / one.megabytes].map(figure));
    }
  },

  node() {
    printHeading('A small script under --host node, as a whole process.', 'Script', 'taskwheel', `Node ${process.version}`, 'Ratio');
    const scripts = {
      queues: `setTimeout(() => console.log('timer')); setImmediate(() => console.log('immediate'));
        process.nextTick(() => console.log('tick')); Promise.resolve().then(() => console.log('promise'));`,
      'reading a file': `require('fs').readFile(require('path').join(__dirname, 'a.js'), 'utf8', (_, text) => console.log(text.length));`,
    };
    for (const [name, text] of Object.entries(scripts)) {
      const file = writeScratch('a.js', text);
      const [ours, real] = [[taskwheel, 'run', '--host', 'node', file], [process.execPath, file]].map(timeCommand);
      printRow(name, figure(ours), figure(real), figure(real / ours));
    }
  },

  commands() {
    printHeading('Each command, as a whole process.', 'Work', 'ms', 'MB');
    const demo = path.join(here, '../scripts/demos/tasks-and-microtasks.html');
    const tasks = writeScratch('tasks.js', 'for (let i = 0; i < 100000; i++) setTimeout(() => Promise.resolve(i).then(() => {}), i)');
    const race = writeScratch('race.js', `for (let i = 0; i < 8; i++) fetch('race.js').then(() => console.log(i))`);
    const rows = writeScratch('rows.html', Array.from({ length: 2000 }, (_, i) => `<p>Row ${i}`).join(''));
    for (let index = 0; index < 1000; index++) {
      writeScratch(`cases/${index}.js`, `setTimeout(() => console.log(${index})); queueMicrotask(() => console.log('first'))`);
      writeScratch(`cases/${index}.expected`, `first\n${index}\n`);
    }
    const out = path.join(scratch, 'out');
    for (const [work, ...words] of [
      ['`run`, a demo', 'run', demo],
      ['`run`, 100,000 tasks', 'run', tasks],
      ['a screenshot of a demo', 'run', demo, '--screenshot', out],
      ['a screenshot of 2,000 elements', 'run', rows, '--screenshot', out],
      ['`test`, 1,000 small cases', 'test', path.join(scratch, 'cases')],
      ['`explore`, 2,000 schedules', 'explore', race, '--max-schedules', '2000'],
      ['`explain`, a demo', 'explain', demo],
      ['`explain --html`, a demo', 'explain', demo, '--html', out],
      ['`explain`, 100,000 tasks', 'explain', tasks],
      ['`explain --json`, 100,000 tasks', 'explain', tasks, '--json'],
      ['`explain --html`, 100,000 tasks', 'explain', tasks, '--html', out],
    ]) {
      const run = runOnce([taskwheel, ...words]);
      // `explore` ends with 1 when it finds a race.
      if (run?.status !== (words[0] === 'explore' ? 1 : 0)) throw new Error(`taskwheel failed at ${work}`);
      printRow(work, figure(timeCommand([taskwheel, ...words])), figure(run.megabytes));
    }
  },

  window() {
    printHeading('`open`, under Xvfb.', 'Page', 'Frames a second');
    const run = runOnce(['xvfb-run', '-a', '-s', '-screen 0 1360x760x24', taskwheel, 'open', path.join(here, 'window.html'), '--until', '5000']);
    printRow('2,000 elements that all change in each frame', figure(run && Number(run.lines[0])));
  },

  library() {
    printHeading('From C++.', 'Work', 'ns each');
    spawnSync(path.join(here, '../build/bench/library_bench'), { stdio: 'inherit' });
  },
};

const words = process.argv.slice(2);
const chosen = words.filter((word) => word in SECTIONS);
const named = words.filter((word) => !(word in SECTIONS));
const pages = named.length > 0 ? named : readdirSync(path.join(here, 'pages')).map((name) => path.join(here, 'pages', name));
for (const section of chosen.length > 0 ? chosen : named.length > 0 ? ['peers'] : Object.keys(SECTIONS)) SECTIONS[section](pages);
