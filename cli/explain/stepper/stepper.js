// Draws one step of a recorded run. cli/explain/storyboard.cpp writes the data, and all its text goes in as text.

/**
 * @typedef {{ name: string, firstLine: number, text: string, code?: [number, number][] }} Script
 *   For a page, `code` has the first and last line of each script in it.
 * @typedef {{ name: string, colour?: string, script?: number, line?: number, place?: string }} Frame
 *   A call or, with a colour, the task or microtask that the calls above it belong to.
 * @typedef {{ from: number, until?: number, rank: number, colour: string, label: string, code: string,
 *   note?: string, at?: number }} Card  Work that is in a lane from one step until just before another.
 * @typedef {{ title: string, colour: string, isWaiting: boolean, cards: Card[] }} Lane
 * @typedef {{ time: string, text: string, colour: string, stack: number[], at?: number, reasons?: string[],
 *   phase?: number, line?: number, isStart?: boolean, cause?: number, also?: number }} Step
 * @typedef {{ step: number, text: string, isError: boolean }} Line
 * @typedef {{ step: number, x?: number, y?: number, png?: string }} Picture
 *   The part of the page that a paint changed. One without a `png` marks where the pictures give out.
 * @typedef {{ language: string, title: string, notice: string, words: Record<string, string>, phases: string[],
 *   scripts: Script[], frames: Frame[], lanes: Lane[], steps: Step[], lines: Line[], pictures: Picture[] }} Run
 */

const MOST_CARDS = 12;
const MOST_CONSOLE_LINES = 200;
const MOST_SOURCE_LINES = 600;
const LONGEST_SOURCE_LINE = 1000;
const MOST_CAUSES = 16;
const MILLISECONDS_PER_STEP = 1400;
const TOKENS = new RegExp([
  /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
  /'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`[^`]*`/,
  /\b(?:async|await|class|const|else|export|for|function|if|import|let|new|of|return|throw|try|var|while|yield)\b/,
].map((pattern) => `(${pattern.source})`).join('|'), 'g');

/** @param {string} id */
const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Run} */
const run = JSON.parse($('data').textContent ?? '').run;
const lastStep = run.steps.length - 1;
const scrubber = /** @type {HTMLInputElement} */ ($('scrubber'));
const speed = /** @type {HTMLSelectElement} */ ($('speed'));
const causes = /** @type {HTMLDialogElement} */ ($('causes'));
const canvas = /** @type {HTMLCanvasElement} */ ($('canvas'));
const darkSystem = matchMedia('(prefers-color-scheme: dark)');

let current = 0;
let playTimer = 0;
/** The part of a script that the source panel holds, in lines from the script's start. */
let listing = { script: -1, from: 0, to: 0 };
/** @type {HTMLImageElement[]} */
let images = [];

/**
 * @param {string} key
 * @param {...(string | number)} values
 */
function say(key, ...values) {
  return run.words[key].replace(/\{(\d)\}/g, (_, index) => values[index].toLocaleString('en'));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {() => void} onClick
 * @param {...(Node | string)} children
 */
function makeButton(className, onClick, ...children) {
  const button = make('button', className, ...children);
  button.addEventListener('click', onClick);
  return button;
}

/** @param {number} count */
const makeRest = (count) => make('li', 'empty', say('more', count));

/**
 * The lines of `text`, each as coloured pieces.
 * @param {string} text
 */
function highlight(text) {
  /** @type {(Node | string)[][]} */
  const lines = [[]];
  /** @type {(piece: string, kind: string) => void} */
  const add = (piece, kind) => piece.split('\n').forEach((part, index) => {
    if (index > 0) lines.push([]);
    lines[lines.length - 1].push(kind ? make('span', kind, part) : part);
  });
  let end = 0;
  for (const match of text.matchAll(TOKENS)) {
    add(text.slice(end, match.index), '');
    add(match[0], match[1] ? 'comment' : match[2] ? 'string' : 'keyword');
    end = match.index + match[0].length;
  }
  add(text.slice(end), '');
  return lines;
}

/**
 * Makes sure that the source panel holds this line.
 * @param {number} index
 * @param {number} line
 */
function listScript(index, line) {
  const script = run.scripts[index];
  const offset = line - script.firstLine;
  if (listing.script === index && offset >= listing.from && offset < listing.to) return;
  const lines = script.text.trimEnd().split(/\r\n|[\n\r\u2028\u2029]/);
  const from = Math.max(0, lines.findIndex((text) => text.trim()), offset - MOST_SOURCE_LINES / 2);
  listing = { script: index, from, to: from + MOST_SOURCE_LINES };
  const shown = lines.slice(from, listing.to)
    .map((text) => (text.length > LONGEST_SOURCE_LINE ? `${text.slice(0, LONGEST_SOURCE_LINE)}…` : text));
  $('file').textContent = script.name;
  const top = script.firstLine + from;
  /** @param {number} row */
  const isCode = (row) => script.code?.some(([first, last]) => first <= top + row && top + row <= last) ?? true;
  const coloured = highlight(shown.map((text, row) => (isCode(row) ? text : '')).join('\n'));
  $('source').replaceChildren(...coloured.map((pieces, row) => {
    const item = make('li', '', isCode(row) ? make('code', '', ...pieces) : make('code', 'comment', shown[row]));
    item.setAttribute('value', String(top + row));
    return item;
  }));
}

/**
 * Marks the line of `frame`, and more faintly those of the calls around it. Without a colour, only scrolls to it.
 * @param {Frame | undefined} frame
 * @param {string} colour
 * @param {Frame[]} callers
 */
function showSource(frame, colour, callers = []) {
  const source = $('source');
  for (const item of source.querySelectorAll('.caller, [aria-current]')) {
    item.className = '';
    item.removeAttribute('aria-current');
  }
  if (frame?.script === undefined || frame.line === undefined) return;
  listScript(frame.script, frame.line);
  const { firstLine } = run.scripts[frame.script];
  /** @param {Frame} each */
  const itemOf = (each) => source.children[Math.max(0, Number(each.line) - firstLine - listing.from)];
  for (const caller of callers) {
    if (caller.script === frame.script && Number(caller.line) - firstLine >= listing.from) itemOf(caller)?.classList.add('caller', colour);
  }
  const item = itemOf(frame);
  if (!(item instanceof HTMLElement)) return;
  if (colour) {
    item.classList.add(colour);
    item.setAttribute('aria-current', 'step');
  }
  const margin = Math.min(2 * item.offsetHeight, source.clientHeight / 4);
  const top = item.offsetTop - source.scrollTop;
  if (top < margin || top + item.offsetHeight > source.clientHeight - margin) {
    source.scrollTop = item.offsetTop - source.clientHeight / 3;
  }
}

/** @param {Step} step */
function showStack(step) {
  const frames = step.stack.map((index) => run.frames[index]);
  const items = frames.map((frame) => {
    const contents = [make('b', '', frame.name), make('small', '', frame.place ?? '')];
    const row = frame.place ? makeButton('', () => showSource(frame, step.colour), ...contents) : make('div', '', ...contents);
    return make('li', frame.colour ? `work ${frame.colour}` : '', row);
  });
  if (frames.every((frame) => frame.colour)) items.unshift(make('li', 'empty', say('empty')));
  $('stack').replaceChildren(...items);
  if (step.at !== undefined) return showSource(run.frames[step.at], step.colour, frames);
  // Between two lines, the source stays where it last was; at first, where the first line will be logged.
  const nearest = run.steps.findLast(({ at }, index) => index < current && at !== undefined)
    ?? run.steps.find(({ line }) => line !== undefined) ?? run.steps.find(({ at }) => at !== undefined);
  showSource(nearest?.at === undefined ? undefined : run.frames[nearest.at], '');
}

/** @param {Card} card */
function makeCard(card) {
  const button = makeButton(
    `card ${card.colour}${card.from === current ? ' new' : ''}`,
    () => card.at !== undefined && showSource(run.frames[card.at], card.colour),
    make('span', '', make('b', '', card.label), make('small', '', card.note ?? '')),
    make('code', '', card.code));
  button.title = card.code;
  return make('li', '', button);
}

/** @param {Lane} lane */
function makeLane(lane) {
  const cards = lane.cards.filter((card) => card.from <= current && current < (card.until ?? Infinity))
    .sort((a, b) => a.rank - b.rank);
  const items = cards.slice(0, MOST_CARDS).map(makeCard);
  if (cards.length > MOST_CARDS) items.push(makeRest(cards.length - MOST_CARDS));
  const title = make('h3', '', lane.title, make('small', '', cards.length > 1 ? ` ×${cards.length.toLocaleString('en')}` : ''));
  return make('div', `lane ${lane.colour}`, title, make('ol', '', ...items));
}

function showConsole() {
  const count = run.lines.findLastIndex((line) => line.step <= current) + 1;
  const first = Math.max(0, count - MOST_CONSOLE_LINES);
  const items = run.lines.slice(first, count).map((line) => {
    const item = make('li', line.isError ? 'error' : '', makeButton('', () => showCauses(line.step), line.text));
    if (line.step === current) item.setAttribute('aria-current', 'step');
    return item;
  });
  $('console').replaceChildren(...(first > 0 ? [makeRest(first)] : []), ...items);
  $('console').scrollTop = $('console').scrollHeight;
}

function showPicture() {
  const painted = run.pictures.filter((picture) => picture.step <= current);
  const isMissing = painted.some((picture) => !picture.png);
  $('picture-note').textContent = isMissing ? say('noPicture')
    : painted.length === 0 ? say('notPainted') : run.steps[painted[painted.length - 1].step].time;
  const context = canvas.getContext('2d');
  context?.clearRect(0, 0, canvas.width, canvas.height);
  if (isMissing || images.length === 0) return;
  painted.forEach(({ x = 0, y = 0 }, index) => context?.drawImage(images[index], x, y));
}

/** @param {Step} step */
function sentenceOf(step) {
  return step.line === undefined ? [step.text] : [step.text, make('code', '', run.lines[step.line].text.slice(0, 300))];
}

/** @param {Step} step */
const reasonsOf = (step) => step.reasons?.join(' · ') ?? '';

/**
 * Lists what led to a step, from the earliest cause on.
 * @param {number} index
 */
function showCauses(index) {
  const chain = [];
  for (let each = /** @type {number | undefined} */ (index); each !== undefined; each = run.steps[each].cause) {
    chain.push(each);
    const { also } = run.steps[each];
    if (also !== undefined) chain.push(also);
  }
  chain.sort((a, b) => a - b);
  const skipped = chain.splice(MOST_CAUSES / 4, Math.max(0, chain.length - MOST_CAUSES));
  const items = chain.map((each) => {
    const step = run.steps[each];
    const facts = [step.time, step.at === undefined ? '' : run.frames[step.at].place, reasonsOf(step)];
    const visit = () => {
      causes.close();
      moveTo(each);
    };
    return make('li', step.colour, makeButton('', visit, ...sentenceOf(step), make('small', '', facts.filter(Boolean).join(' · '))));
  });
  if (skipped.length > 0) items.splice(MOST_CAUSES / 4, 0, makeRest(skipped.length));
  setPlaying(false);
  $('chain').replaceChildren(...items);
  causes.showModal();
}

/** @param {number} index */
function show(index) {
  current = Math.max(0, Math.min(lastStep, index));
  const step = run.steps[current];
  $('story').className = step.colour;
  $('sentence').replaceChildren(...sentenceOf(step));
  $('reasons').textContent = current === 0 ? say('keys') : reasonsOf(step);
  $('clock').textContent = step.time;
  [...$('phases').children].forEach((item, phase) => { item.ariaCurrent = phase === step.phase ? 'step' : null; });
  $('queues').replaceChildren(...run.lanes.filter((lane) => !lane.isWaiting).map(makeLane));
  $('waiting').replaceChildren(...run.lanes.filter((lane) => lane.isWaiting).map(makeLane));
  showStack(step);
  showConsole();
  showPicture();
  scrubber.value = String(current);
  $('counter').textContent = scrubber.ariaValueText = say('step', current, lastStep);
  $('back').ariaDisabled = String(current === 0);
  $('forward').ariaDisabled = String(current === lastStep);
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearTimeout(playTimer);
  playTimer = 0;
  $('play').textContent = say(isPlaying ? 'pause' : 'play');
  if (!isPlaying) return;
  playTimer = window.setTimeout(() => {
    show(current + 1);
    setPlaying(current < lastStep);
  }, MILLISECONDS_PER_STEP / Number(speed.value));
}

function togglePlaying() {
  if (!playTimer && current === lastStep) show(0);
  setPlaying(!playTimer);
}

/**
 * A move by hand ends playing.
 * @param {number} index
 */
function moveTo(index) {
  setPlaying(false);
  show(index);
}

/**
 * Moves to the nearest task, microtask or callback in that direction.
 * @param {1 | -1} direction
 */
function skip(direction) {
  let index = current + direction;
  while (index > 0 && index < lastStep && !run.steps[index].isStart) index += direction;
  moveTo(index);
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const isForControl = event.target === speed || (event.key === ' ' && event.target instanceof HTMLButtonElement);
  if (causes.open || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ArrowRight: () => (event.shiftKey ? skip(1) : moveTo(current + 1)),
    ArrowLeft: () => (event.shiftKey ? skip(-1) : moveTo(current - 1)),
    // What a presenter's remote sends.
    PageDown: () => moveTo(current + 1),
    PageUp: () => moveTo(current - 1),
    Home: () => moveTo(0),
    End: () => moveTo(lastStep),
    ' ': togglePlaying,
  };
  const action = actions[event.key];
  if (action) event.preventDefault();
  action?.();
}

function followSystemTheme() {
  document.documentElement.classList.toggle('dark', darkSystem.matches);
}

function showStepInAddress() {
  moveTo(Number(/^#(\d+)$/.exec(location.hash)?.[1] ?? 0));
}

async function loadPictures() {
  images = await Promise.all(run.pictures.filter(({ png }) => png).map(({ png }) => new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.src = `data:image/png;base64,${png}`;
  })));
  if (images.length === 0) return;
  canvas.width = images[0].width;
  canvas.height = images[0].height;
  showPicture();
}

function labelPage() {
  document.documentElement.lang = run.language;
  document.title = $('title').textContent = run.title;
  for (const element of document.querySelectorAll('[data-word], [data-label]')) {
    if (!(element instanceof HTMLElement)) continue;
    const { word, label } = element.dataset;
    if (word) element.textContent = say(word);
    if (label) element.title = element.ariaLabel = say(label);
  }
  $('notice').textContent = run.notice;
  $('notice').hidden = !run.notice;
  $('page-panel').hidden = run.pictures.length === 0;
  $('waiting-panel').hidden = !run.lanes.some((lane) => lane.isWaiting);
  $('phases').hidden = run.phases.length === 0;
  $('phases').append(...run.phases.map((name) => make('li', '', name)));
  scrubber.max = String(lastStep);
  scrubber.ariaLabel = say('loop');
}

followSystemTheme();
labelPage();
showStepInAddress();
loadPictures();
addEventListener('keydown', handleKey);
addEventListener('hashchange', showStepInAddress);
scrubber.addEventListener('input', () => moveTo(Number(scrubber.value)));
$('back').addEventListener('click', () => moveTo(current - 1));
$('forward').addEventListener('click', () => moveTo(current + 1));
$('play').addEventListener('click', togglePlaying);
$('theme').addEventListener('click', () => document.documentElement.classList.toggle('dark'));
darkSystem.addEventListener('change', followSystemTheme);
$('picture').addEventListener('click', () => $('page-panel').classList.toggle('large'));
$('close').addEventListener('click', () => causes.close());
causes.addEventListener('click', (event) => event.target === causes && causes.close());
