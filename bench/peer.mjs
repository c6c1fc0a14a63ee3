// Usage: node peer.mjs chromium|jsdom|happy-dom PAGE [--warm]
// Runs a page in a peer, on that peer's virtual time, until it logs its last line. Prints that line, and then the
// milliseconds since navigation. With --warm an empty page runs first.
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isLastLine, stepsOf } from './pages.mjs';
import { perform, serveFolder, startChromium } from '../scripts/hosts.mjs';

/** @typedef {(url: string, steps: string[], log: (line: string) => boolean) => Promise<void>} Visit `log` says whether that was the last. */

/** @returns {Promise<{visit: Visit, close: () => Promise<void>}>} */
async function chromium() {
  const browser = await startChromium();
  // Puppeteer's own handler closes the browser and lets this process wait on.
  process.on('SIGTERM', () => process.exit(1));
  const page = await browser.newPage();
  const protocol = await page.createCDPSession();
  /** @type {Visit} */
  async function visit(url, steps, log) {
    const ended = new Promise((resolve) => page.on('console', (message) => log(message.text()) && resolve(null)));
    await page.goto(url, { waitUntil: steps.length > 0 ? 'load' : 'domcontentloaded' });
    // Under virtual time the steps would come at no fixed time, so a page with steps keeps the real clock until then.
    for (const step of steps) await perform(page, step);
    await protocol.send('Emulation.setVirtualTimePolicy', { policy: 'advance' });
    await ended;
    page.removeAllListeners('console');
  }
  return { visit, close: () => browser.close() };
}

/** @type {Record<string, (url: string, prepare: (window: any) => void) => Promise<any>>} Each gives the window. */
const OPENERS = {
  async jsdom(url, beforeParse) {
    const { JSDOM, VirtualConsole } = await import('jsdom');
    const settings = { runScripts: 'dangerously', resources: 'usable', pretendToBeVisual: true };
    return (await JSDOM.fromURL(url, { ...settings, beforeParse, virtualConsole: new VirtualConsole() })).window;
  },
  async 'happy-dom'(url, beforeContentCallback) {
    const { Browser } = await import('happy-dom');
    const settings = { enableJavaScriptEvaluation: true, suppressInsecureJavaScriptEnvironmentWarning: true };
    const page = new Browser({ settings: { ...settings, navigation: { beforeContentCallback } } }).newPage();
    await page.goto(url);
    return page.mainFrame.window;
  },
};

/** @param {any} window @param {string[]} steps @param {{tickAsync: (ms: number) => Promise<unknown>}} clock */
async function performInEmulator({ document }, steps, clock) {
  const user = (await import('@testing-library/user-event')).userEvent.setup({ document, delay: null });
  const keyboard = { type: user.keyboard, press: (/** @type {string} */ key) => user.keyboard(key === ' ' ? key : `{${key}}`) };
  const page = { keyboard, click: (/** @type {string} */ selector) => user.click(document.querySelector(selector)) };
  for (const step of steps) await perform(page, step, clock.tickAsync);
}

/** @param {string} name */
async function emulator(name) {
  const { createClock } = (await import('@sinonjs/fake-timers')).default;
  /** @type {Visit} */
  async function visit(url, steps, log) {
    const clock = createClock(0, Infinity);
    let hasEnded = false;
    /** @type {any} */
    let window;
    // A real turn after each timer lets its microtasks run. happy-dom needs a frame even to load.
    const turnUntil = async (/** @type {() => boolean} */ isDone) => {
      for (; !isDone(); await nextTurn()) clock.next();
    };
    OPENERS[name](url, (global) => {
      global.console.log = (/** @type {unknown[]} */ ...words) => (hasEnded ||= log(words.join(' ')));
      for (const key of ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'requestAnimationFrame', 'cancelAnimationFrame'])
        global[key] = clock[key];
      // Neither has these of its own.
      Object.assign(global, { MessageChannel, structuredClone });
    }).then((opened) => (window = opened));
    if (steps.length > 0) {
      await turnUntil(() => window?.document.readyState === 'complete');
      await performInEmulator(window, steps, clock);
    }
    await turnUntil(() => hasEnded);
  }
  return { visit, close: async () => {} };
}

/** @param {Visit} visit @param {string} file */
async function time(visit, file) {
  const server = await serveFolder(path.parse(file));
  const isLast = isLastLine(file);
  let last = '';
  const start = performance.now();
  await visit(`http://127.0.0.1:${server.address().port}/${path.basename(file)}`, stepsOf(file), (line) => isLast((last = line)));
  return `${last}\n${performance.now() - start}`;
}

const [name, file, warm] = process.argv.slice(2);
const { visit, close } = await (name === 'chromium' ? chromium() : emulator(name));
if (warm) await time(visit, path.join(import.meta.dirname, 'warm-up.html'));
console.log(await time(visit, path.resolve(file)));
await close();
process.exit(0);
