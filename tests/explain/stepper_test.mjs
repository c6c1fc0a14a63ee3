// Uses the page that `explain --html` writes, in headless Chromium.
// Usage: node stepper_test.mjs PROGRAM
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { startChromium } from '../../scripts/hosts.mjs';

const PUZZLE = `setTimeout(() => {
  Promise.resolve().then(() => console.log('inner'));
}, 5);
setTimeout(() => console.log('timer'));
queueMicrotask(() => console.log('microtask'));
(function main() { console.log('script'); })();
`;

const program = path.resolve(process.argv[2]);
const folder = mkdtempSync(path.join(tmpdir(), 'taskwheel-'));
const output = path.join(folder, 'stepper.html');
const browser = await startChromium();
const page = await browser.newPage();
/** @type {string[]} */
const mishaps = [];
page.on('pageerror', (error) => mishaps.push(String(error)));
page.on('console', (message) => message.type() === 'warn' || mishaps.push(message.text()));
page.on('request', (request) => request.url().startsWith('data:') || request.isNavigationRequest() || mishaps.push(request.url()));

/**
 * Explains a program and opens the result.
 * @param {string} source
 */
async function open(source, { name = 'a.js', options = ['--lang', 'en'] } = {}) {
  writeFileSync(path.join(folder, name), source);
  execFileSync(program, ['explain', name, '--html', output, ...options], { cwd: folder, stdio: 'pipe', timeout: 120_000 });
  await page.setViewport({ width: 1280, height: 720 });
  await page.goto('about:blank');
  await page.goto(pathToFileURL(output).href);
}

/** @param {string} selector */
const texts = (selector) => page.$$eval(selector, (elements) => elements.map((element) => element.textContent));
/** @param {string} selector */
const text = async (selector) => (await texts(selector))[0];

/** The cards of each lane that has any. */
const lanes = () => page.$$eval('.lane:has(.card)', (elements) => Object.fromEntries(elements.map((lane) =>
  [lane.querySelector('h3').firstChild.textContent, [...lane.querySelectorAll('code')].map((code) => code.textContent)])));

/** @param {string} words */
async function stepUntil(words) {
  while (!(await text('#sentence')).includes(words)) {
    assert.equal(await page.$eval('#forward', (button) => button.ariaDisabled), 'false', `no step says "${words}"`);
    await page.keyboard.press('ArrowRight');
  }
}

/**
 * @param {string} name
 * @param {() => Promise<void>} steps
 */
const check = (name, steps) => test(name, async () => {
  mishaps.length = 0;
  await steps();
  assert.deepEqual(mishaps, []);
});

await check('a step shows the line, the stack, and what is queued apart from what waits', async () => {
  await open(PUZZLE);
  assert.deepEqual(await texts('#console li'), []);
  await stepUntil('shows: script');
  assert.equal(await text('#source [aria-current]'), "(function main() { console.log('script'); })();");
  assert.deepEqual(await texts('#stack b'), ['console.log', 'main', 'a.js', 'Task 1 (script)']);
  assert.deepEqual(await lanes(), {
    'Microtasks': ["console.log('microtask')"],
    'Tasks: timer': ["console.log('timer')"],
    'for the clock': ["Promise.resolve().then(() => console.log('inner'));"],
  });
  await stepUntil('Microtask 1 (queueMicrotask) starts');
  assert.match(await text('#reasons'), /^the stack is empty.*Task 3 \(timer\) must wait/);
});

await check("Node's run shows the phase and the nextTick queue", async () => {
  await open('setImmediate(() => process.nextTick(() => console.log(1)));', { options: ['--lang', 'en', '--host', 'node'] });
  assert.deepEqual(await texts('#phases [aria-current]'), []);
  await stepUntil('queues Tick 1');
  assert.deepEqual(await texts('#phases [aria-current]'), ['check']);
  assert.deepEqual(await lanes(), { nextTick: ['console.log(1)'] });
});

await check('keys, buttons, the scrubber and the address move both ways', async () => {
  await open(PUZZLE);
  await stepUntil('shows: microtask');
  const before = await page.$eval('main', (main) => main.innerText);
  await page.click('#forward');
  await page.keyboard.press('ArrowLeft');
  assert.equal(await page.$eval('main', (main) => main.innerText), before);

  await page.keyboard.press('End');
  assert.deepEqual(await texts('#console li'), ['script', 'microtask', 'timer', 'inner']);
  assert.deepEqual(await lanes(), {});
  assert.equal(await text('#clock'), '5 ms');
  await page.keyboard.down('Shift');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.up('Shift');
  assert.equal(await text('#sentence'), 'Microtask 2 (promise callback) starts');

  await page.click('#scrubber', { offset: { x: 1, y: 8 } });
  assert.match(await text('#counter'), /^0 \//);
  await page.evaluate(() => { location.hash = '#2'; });
  await page.waitForFunction(() => document.querySelector('#counter').textContent.startsWith('2 /'));
});

await check('playing runs to the end and stops', async () => {
  await open(PUZZLE);
  await page.select('#speed', '20');
  await page.keyboard.press('Space');
  await page.waitForSelector('#forward[aria-disabled=true]');
  assert.equal(await text('#play'), 'Play');
});

await check('a log line gives its chain of causes, and each cause leads to its step', async () => {
  await open(PUZZLE);
  await page.keyboard.press('End');
  await page.click('#console li:last-child button');
  assert.deepEqual(await page.$$eval('#chain button', (buttons) => buttons.map((button) => button.firstChild.textContent)), [
    'Task 1 (script) starts',
    'setTimeout() schedules Task 2 (timer) for 5 ms later',
    'Task 2 (timer) starts',
    'then() queues Microtask 2',
    'Microtask 2 (promise callback) starts',
    'The console shows: ',
  ]);
  await page.click('#chain li:nth-child(2) button');
  assert.equal(await text('#source [aria-current]'), 'setTimeout(() => {');
});

await check('the picture changes at a paint, not when the script changes the page', async () => {
  await open(`<body style="background: #00f">text<script>
    setTimeout(() => { document.body.style.background = '#f00'; console.log('changed'); }, 50);</script>`, { name: 'a.html' });
  await page.waitForFunction(() => document.querySelector('canvas').width === 800);
  const colour = () => page.$eval('canvas', (canvas) => [...canvas.getContext('2d').getImageData(400, 300, 1, 1).data]);
  assert.deepEqual(await colour(), [0, 0, 0, 0]);
  await stepUntil('shows: changed');
  assert.deepEqual(await colour(), [0, 0, 255, 255]);
  await stepUntil('painted');
  assert.deepEqual(await colour(), [255, 0, 0, 255]);
});

await check('source, logs and names stay text', async () => {
  const markup = '</script><!--<script><img src=x onerror=console.log(1)> /* style */ "run": null $& {0} \u2028\u001b[2J';
  const source = `setTimeout(() => console.log(${JSON.stringify(markup).replace('\u2028', '\\u2028')}));`;
  await open(source, { name: '<b>.js' });
  await stepUntil('queues');
  assert.equal(await text('#source li'), source);
  assert.equal(await page.title(), '<b>.js in a browser');
  await page.keyboard.press('End');
  await page.click('#console button');
  assert.deepEqual(await texts('#console li'), [markup]);
  assert.equal(await page.$('img'), null);
});

await check('it fits a phone, in Chinese, and follows the colour scheme', async () => {
  await open(PUZZLE, { options: ['--lang', 'zh'] });
  await page.setViewport({ width: 360, height: 640 });
  await stepUntil('控制台输出：script');
  assert.equal(await page.evaluate(() => document.documentElement.lang), 'zh-CN');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.ok(await (await page.$('#forward')).isIntersectingViewport({ threshold: 1 }));

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
  await page.waitForFunction((before) => getComputedStyle(document.body).backgroundColor !== before, {}, light);
  await page.click('#theme');
  assert.equal(await background(), light);
});

await check('a long run gives a small page that says what it left out', async () => {
  await open('(function next(n) { n ? setTimeout(next, 0, n - 1) : console.log("done"); })(6000);');
  assert.match(await text('#notice'), /Left out: [\d,]+ tasks, 1 log line/);
  assert.ok(statSync(output).size < 5e6);
});

await browser.close();
rmSync(folder, { recursive: true });
