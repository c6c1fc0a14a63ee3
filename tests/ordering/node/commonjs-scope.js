// host: node
// A script's variables are its own, and a cycle sees unfinished exports.
var local = 1;
console.log(global.local, this === module.exports, require.main === module, typeof window, typeof self);
console.log(process.argv[1] === __filename, require.resolve('fs'));
console.log(require('./support/cycle-a').seenByB);
for (const name of ['./absent', 'a-package-that-is-absent']) {
  try {
    require(name);
  } catch (error) {
    console.log(error.code);
  }
}
return;
