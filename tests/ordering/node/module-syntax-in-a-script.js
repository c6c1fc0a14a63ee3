// host: node
// A .js file that is written as a module is one, so its promise jobs come first.
import { nextTick } from 'node:process';
nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
console.log(typeof require, this);
