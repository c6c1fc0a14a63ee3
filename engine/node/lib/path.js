// https://nodejs.org/api/path.html, for POSIX.
'use strict';
const { process, rejectArgument } = require('./binding');

/** @param {string} path */
function checked(path) {
  return typeof path === 'string' ? path : rejectArgument('path', 'of type string', path);
}

/** @param {string} path */
const isAbsolute = (path) => checked(path).startsWith('/');

/** The names along a path, with `.` and `..` worked out. @param {string} path */
function segments(path) {
  /** @type {string[]} */
  const names = [];
  for (const name of path.split('/')) {
    if (name === '..' && names.length > 0 && names.at(-1) !== '..') names.pop();
    else if (name === '..' ? !isAbsolute(path) : name !== '' && name !== '.') names.push(name);
  }
  return names;
}

/** @param {string} path */
function normalize(path) {
  const text = (isAbsolute(path) ? '/' : '') + segments(path).join('/') || '.';
  return path.endsWith('/') && text !== '/' ? `${text}/` : text;
}

/** @param {string[]} paths */
const join = (...paths) => normalize(paths.filter(checked).join('/'));

/** @param {string[]} paths */
function resolve(...paths) {
  const all = [process.cwd(), ...paths];
  return `/${segments(all.slice(all.findLastIndex(isAbsolute)).join('/')).join('/')}`;
}

/** @param {string} from @param {string} to */
function relative(from, to) {
  const [up, down] = [from, to].map((path) => segments(resolve(path)));
  let shared = 0;
  while (shared < up.length && up[shared] === down[shared]) shared++;
  return [...up.slice(shared).fill('..'), ...down.slice(shared)].join('/');
}

/** @param {string} path */
function parse(path) {
  const root = isAbsolute(path) ? '/' : '';
  let end = path.length;
  while (path[end - 1] === '/') end--;
  const slash = path.lastIndexOf('/', end - 1);
  const base = path.slice(slash + 1, end);
  const dot = base === '..' ? -1 : base.lastIndexOf('.');
  const ext = dot > 0 ? base.slice(dot) : '';
  return { root, dir: slash > 0 ? path.slice(0, slash) : root, base, ext, name: base.slice(0, base.length - ext.length) };
}

/** @param {Partial<ReturnType<typeof parse>>} parts */
function format({ root = '', dir = root, name = '', ext = '', base = name + ext.replace(/^(?=[^.])/, '.') }) {
  return dir === '' || dir === root ? dir + base : `${dir}/${base}`;
}

/** @param {string} path @param {string} [suffix] */
function basename(path, suffix) {
  const { base } = parse(path);
  return suffix && base.endsWith(suffix) && (base !== suffix || path === suffix) ? base.slice(0, -suffix.length) : base;
}

/** @param {string} path */
const dirname = (path) => parse(path).dir || '.';
/** @param {string} path */
const extname = (path) => parse(path).ext;

const path = { basename, dirname, extname, format, isAbsolute, join, normalize, parse, relative, resolve };
module.exports = Object.assign(path, { sep: '/', delimiter: ':', posix: path });
