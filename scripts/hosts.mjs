// Starting a real browser, serving it a folder, and giving it steps.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const HOST_PAGE = '/script-host.html';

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
async function start(browser, command, args = []) {
  // Loaded only here, since it would add to the time of every peer in the benchmarks.
  const puppeteer = (await import('puppeteer-core')).default;
  const executablePath = execFileSync('which', [command]).toString().trim();
  return puppeteer.launch({ browser, executablePath, args, defaultViewport: { width: 800, height: 600 } });
}

// Chromium's sandbox does not start as root.
export const startChromium = () => start('chrome', 'chromium',
  ['--disable-component-update', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])]);
export const startFirefox = () => start('firefox', 'firefox-esr');

/**
 * Serves the case's folder on loopback.
 * @param {path.ParsedPath} file
 */
export async function serveFolder(file) {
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
 * @param {(ms: number) => Promise<unknown>} pause
 */
export function perform(page, step, pause = sleep) {
  const [, verb, argument] = /^(\w*) ?(.*)/.exec(step) ?? [];
  switch (verb) {
    case 'click': return page.click(argument);
    case 'type': return page.keyboard.type(argument);
    case 'press': return page.keyboard.press(argument === 'Space' ? ' ' : argument);
    case 'wait': return pause(Number(argument));
    default: throw new Error(`the step '${step}' cannot be recorded`);
  }
}
