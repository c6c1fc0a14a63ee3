// host: node10
// A script's variables are its own.
var local = 1;
console.log(global.local, this === module.exports, require.main === module, typeof window, typeof self);
console.log(process.argv[1] === __filename, require.resolve('fs'));
for (const name of ['./absent', 'a-package-that-is-absent']) {
  try {
    require(name);
  } catch (error) {
    console.log(error.code);
  }
}
return;
