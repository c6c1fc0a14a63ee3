// A page to time ends by logging a line that starts with `done`, or else the last line of its .expected file.
import { existsSync, readFileSync } from 'node:fs';

/** @param {string} file @param {string} extension */
export const siblingOf = (file, extension) => file.replace(/\.\w+$/, extension);

/** @param {string} file */
const linesOf = (file) => (existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : []);

/** @param {string} file */
export const stepsOf = (file) => linesOf(siblingOf(file, '.steps'));

/** @param {string} file @returns {(line: string) => boolean} */
export function isLastLine(file) {
  const last = linesOf(siblingOf(file, '.expected')).at(-1);
  return (line) => (last === undefined ? line.startsWith('done') : line === last);
}
