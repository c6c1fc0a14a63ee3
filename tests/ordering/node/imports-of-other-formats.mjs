// host: node
// CommonJS, JSON and built-in modules run in their place among a module's imports.
import './support/dependency.mjs';
import counter, { count, next } from './support/counter.cjs';
import { a } from './support/literal.cjs';
import data from './support/data.json' with { type: 'json' };
import path, { basename } from 'path';
import EventEmitter, { once } from 'node:events';
import { nextTick } from 'node:process';

console.log(next(), count, counter.count, a, data.size, typeof once, process instanceof EventEmitter);
nextTick(() => console.log(basename(import.meta.filename), path.basename(import.meta.url)));
console.log((await import('./support/data.json', { with: { type: 'json' } })).default === data);
for (const attempt of [() => import('./support/data.json'), () => import('./support/counter.cjs', { with: { type: 'json' } })])
  await attempt().catch((error) => console.log(error.name, error.code));
