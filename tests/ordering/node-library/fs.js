// host: node
const fs = require('fs');
const folder = `${__dirname}/support`;
const failure = (work) => { try { work(); } catch (error) { return [error.code, error.syscall, error.errno].join(); } };
console.log(fs.readFileSync(`${folder}/note.txt`), fs.readFileSync(`${folder}/note.txt`, { encoding: 'base64' }));
console.log(fs.readdirSync(folder), fs.readdirSync(folder, { withFileTypes: true }).map((entry) => [entry.name, entry.isFile()]));
console.log(fs.statSync(folder).isDirectory(), fs.existsSync(`${folder}/absent`), fs.statSync(`${folder}/absent`, { throwIfNoEntry: false }));
console.log(failure(() => fs.readFileSync(folder)), failure(() => fs.readFileSync(`${folder}/absent`)));
console.log(failure(() => fs.readdirSync(`${folder}/note.txt`)), failure(() => fs.statSync(`${folder}/note.txt/x`)));
console.log(failure(() => fs.readFile(`${folder}/note.txt`)), failure(() => fs.readFile({}, () => {})));
fs.access(folder, fs.constants.R_OK, (...outcome) => {
  console.log(outcome);
  fs.promises.readFile(`${folder}/absent`).catch((error) => console.log(error.message.replace(folder, '')));
});
