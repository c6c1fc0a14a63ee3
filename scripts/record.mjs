// The recorder behind scripts/record.
import { spawnSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { HOST_PAGE, perform, serveFolder, startChromium, startFirefox } from './hosts.mjs';

const RUNS_PER_BROWSER = 3;
const RUNS_IN_NODE = 10;
/** A case has ended when it has been silent for this many milliseconds. */
const SILENCE = 400;

/**
 * @param {import('puppeteer-core').Browser} browser
 * @param {string} url
 * @param {string[]} steps
 * @returns {Promise<string>}
 */
async function recordOnce(browser, url, steps) {
  const context = await browser.createBrowserContext();
  try {
    const page = await context.newPage();
    // The page keeps its own log: the debugging protocol does not promise to keep messages in order.
    await page.evaluateOnNewDocument(
      `globalThis.recordedText = ''; console.log = (...words) => { recordedText += words.map(String).join(' ') + '\\n'; }`);
    await page.goto(url);
    for (const step of steps) await perform(page, step);
    for (let earlier; ;) {
      const text = String(await page.evaluate('recordedText'));
      if (text === earlier) return text;
      earlier = text;
      await pause(SILENCE);
    }
  } finally {
    await context.close();
  }
}

/**
 * @param {Record<string, import('puppeteer-core').Browser>} browsers
 * @param {string} name
 */
async function recordInBrowsers(browsers, name) {
  const file = path.parse(path.resolve(name));
  const stem = path.join(file.dir, file.name);
  const steps = (await readFile(`${stem}.steps`, 'utf8').catch(() => '')).split('\n').filter((line) => /^\w/.test(line));
  const server = await serveFolder(file);
  const url = `http://127.0.0.1:${server.address().port}${file.ext === '.html' ? `/${file.base}` : HOST_PAGE}`;

  /** @type {Map<string, string[]>} */
  const witnesses = new Map();
  await Promise.all(Object.entries(browsers).map(async ([label, browser]) => {
    for (let run = 0; run < RUNS_PER_BROWSER; run++) {
      const text = await recordOnce(browser, url, steps);
      witnesses.set(text, [...witnesses.get(text) ?? [], label]);
    }
  })).finally(() => server.close());

  return witnesses;
}

/**
 * @param {string} command
 * @param {string} name
 */
function recordInNode(command, name) {
  /** @type {Map<string, string[]>} */
  const witnesses = new Map();
  for (let run = 1; run <= RUNS_IN_NODE; run++) {
    const { stdout, error } = spawnSync(command, [name], { encoding: 'utf8', timeout: 20_000 });
    if (error) throw new Error(`${command} could not run ${name}: ${error.message}`);
    witnesses.set(stdout, [...witnesses.get(stdout) ?? [], `run ${run}`]);
  }
  return witnesses;
}

/**
 * @param {string} name
 * @param {Map<string, string[]>} witnesses Each log, and the runs that gave it.
 */
async function saveIfAgreed(name, witnesses) {
  if (witnesses.size === 1 && !witnesses.has('')) {
    await writeFile(name.replace(/\.\w+$/, '.expected'), [...witnesses.keys()][0]);
    console.log(`recorded ${name}`);
    return;
  }
  process.exitCode = 1;
  console.log(`NOT recorded ${name}: the runs differ or logged nothing`);
  for (const [text, labels] of witnesses) console.log(`  ${labels.join(', ')}: ${JSON.stringify(text)}`);
}

/** @type {Record<string, string>} */
const NODES = { node: process.env.TASKWHEEL_NODE ?? 'node', node10: process.env.TASKWHEEL_NODE10 ?? 'node10' };

/** @type {Record<string, import('puppeteer-core').Browser>} */
const browsers = {};
try {
  for (const name of process.argv.slice(2)) {
    const host = /^.*\bhost: *(node\w*)/.exec(await readFile(name, 'utf8'))?.[1];
    if (!host) {
      browsers.Chromium ??= await startChromium();
      browsers.Firefox ??= await startFirefox();
    }
    await saveIfAgreed(name, host ? recordInNode(NODES[host], name) : await recordInBrowsers(browsers, name));
  }
} finally {
  await Promise.all(Object.values(browsers).map((browser) => browser.close()));
}
