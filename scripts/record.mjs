// The recorder behind scripts/record.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';

const RUNS_PER_BROWSER = 3;
/** A case has ended when it has been silent for this many milliseconds. */
const SILENCE = 400;
const HOST_PAGE = '/script-host.html';

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.mjs': 'text/javascript; charset=utf-8',
  '.png': 'image/png',
  '.txt': 'text/plain; charset=utf-8',
};

/**
 * @param {'chrome' | 'firefox'} browser
 * @param {string} command
 * @param {string[]} args
 */
function start(browser, command, args = []) {
  const executablePath = execFileSync('which', [command]).toString().trim();
  return puppeteer.launch({ browser, executablePath, args, defaultViewport: { width: 800, height: 600 } });
}

/**
 * Serves the case's folder on loopback.
 * @param {path.ParsedPath} file
 */
async function serveFolder(file) {
  const server = createServer(async (request, response) => {
    const name = path.normalize(decodeURIComponent(new URL(request.url ?? '', 'http://localhost').pathname));
    const body = name === HOST_PAGE
      ? `<!doctype html><body><script ${file.ext === '.mjs' ? 'type="module"' : ''} src="${file.base}"></script>`
      : await readFile(path.join(file.dir, name)).catch(() => null);
    response.statusCode = body === null ? 404 : 200;
    response.setHeader('content-type', CONTENT_TYPES[path.extname(name)] ?? 'application/octet-stream');
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

/**
 * @param {import('puppeteer-core').Page} page
 * @param {string} step
 */
function perform(page, step) {
  const [, verb, argument] = /^(\w*) ?(.*)/.exec(step) ?? [];
  switch (verb) {
    case 'click': return page.click(argument);
    case 'type': return page.keyboard.type(argument);
    case 'press': return page.keyboard.press(argument === 'Space' ? ' ' : argument);
    case 'wait': return pause(Number(argument));
    default: throw new Error(`the step '${step}' cannot be recorded`);
  }
}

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
async function recordCase(browsers, name) {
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

  if (witnesses.size === 1 && !witnesses.has('')) {
    await writeFile(`${stem}.expected`, [...witnesses.keys()][0]);
    console.log(`recorded ${name}`);
    return;
  }
  process.exitCode = 1;
  console.log(`NOT recorded ${name}: the runs differ or logged nothing`);
  for (const [text, labels] of witnesses) console.log(`  ${labels.join(', ')}: ${JSON.stringify(text)}`);
}

const browsers = {
  // Chromium's sandbox does not start as root.
  Chromium: await start('chrome', 'chromium', process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  Firefox: await start('firefox', 'firefox-esr'),
};
try {
  for (const name of process.argv.slice(2)) await recordCase(browsers, name);
} finally {
  await Promise.all(Object.values(browsers).map((browser) => browser.close()));
}
