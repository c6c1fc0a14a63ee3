// The scope of web-platform-tests, and how one of its files is run.
// https://web-platform-tests.org/writing-tests/file-names.html
import { existsSync } from 'node:fs';
import path from 'node:path';

/** @typedef {import('./main.mjs').File} File */

/** The areas that taskwheel sets out to implement. Every test in them is run, unless LEFT_OUT has a reason not to. */
const FOLDERS = [
  'FileAPI', 'custom-elements', 'dom', 'domparsing', 'encoding', 'fetch/api', 'hr-time', 'html/interaction/focus',
  'html/semantics/forms', 'html/semantics/interactive-elements', 'html/semantics/scripting-1/the-script-element',
  'html/webappapis', 'intersection-observer', 'performance-timeline', 'requestidlecallback', 'resize-observer',
  'scheduler', 'url', 'user-timing', 'webmessaging', 'webstorage', 'workers',
];

const SCRIPT_TEST = /\.(any|window|worker|sharedworker|serviceworker)\.js$/;
const PAGE = /\.(html?|xhtml|xht|svg|xml)$/;
const HELPER = /(^|\/)(resources|support|tools|reference)\/|-(not)?ref\.\w+$/;
const SERVER_FEATURE = /\.py\b|\.sub\.|\.asis\b|[?&]pipe=|get-host-info|\{\{(host|domains|ports|location)/;

/** @param {File} file */
function runsInWindow({ name, source }) {
  const globals = source.match(/^\/\/ ?META: ?global=(.*)/m)?.[1] ?? 'window';
  return name.endsWith('.any.js') ? /\b(window|default)\b/.test(globals) : !name.endsWith('worker.js');
}

/**
 * The reasons not to run a test. None depends on a result.
 * @type {import('./main.mjs').Suite['leftOut']}
 */
const LEFT_OUT = [
  ['they need a person, a comparison of pictures or a watch for crashes', ({ name, source }) =>
    /-manual\.|-crash\.|\/crashtests\//.test(name) || (PAGE.test(name) && !source.includes('testharness.js'))],
  ['they are tentative, and so in no standard', ({ name }) => /[./]tentative[./]/.test(name)],
  ['they are XML documents', ({ name }) => PAGE.test(name) && !/\.html?$/.test(name)],
  ['they need the suite\'s server, for its scripts, headers, TLS or other origins', ({ root, name, source }) =>
    /\.(sub|https|h2|www)\./.test(name) || SERVER_FEATURE.test(source) ||
    existsSync(path.join(root, `${name}.headers`))],
  ['they need the page that the suite\'s server makes for a worker', (file) => !runsInWindow(file)],
];

/** What taskwheel does not have, and the text that shows a file to use it. Such files count in the first figure. */
const LACKING = {
  'frames and other windows': /<i?frame\b|['"]iframe['"]|\bcontent(Window|Document)\b|\bwindow\.open\(/,
  'shadow DOM': /\battachShadow\b/,
  'canvas and media': /\bgetContext\(|\bOffscreenCanvas\b|\bcreateImageBitmap\b|<(video|audio)\b/,
  'shared and service workers': /\bSharedWorker\b|\bserviceWorker\b/,
  streams: /\b(Readable|Writable|Transform|TextDecoder|TextEncoder)Stream\b|\.getReader\(/,
};

/**
 * Runs the file under the checkout's own testharness.js. One that has variants runs whole, in one go.
 * @param {File} file @param {import('./main.mjs').Taskwheel} taskwheel
 */
async function run({ root, name }, taskwheel) {
  const { status, out, err } =
    await taskwheel('test', path.join(root, name), '--root', root, '--reporter', 'tap', '--timeout', '10000');
  if (status === 0) return out.match(/^ok .* # SKIP .*/m)?.[0];
  return out.match(/^not ok .*? - \S*(.*\n.*)/m)?.[1] ?? `ended with status ${status}: ${err}`;
}

/** @type {import('./main.mjs').Suite} */
export const wpt = {
  title: 'web-platform-tests: a file passes if all its subtests do, in a window',
  landmark: 'resources/testharness.js',
  folders: FOLDERS,
  isTest: ({ name }) => (SCRIPT_TEST.test(name) || PAGE.test(name)) && !HELPER.test(name),
  leftOut: LEFT_OUT,
  lacks: ({ source }) => Object.keys(LACKING).filter((feature) => LACKING[feature].test(source)),
  areaOf: (name) => FOLDERS.find((folder) => name.startsWith(`${folder}/`)),
  run,
};
