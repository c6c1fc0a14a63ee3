// host: node
// A read stream opens, reads and closes in separate poll phases.
const stream = require('fs').createReadStream(`${__dirname}/support/note.txt`, { encoding: 'utf8', highWaterMark: 7 });
for (const name of ['open', 'ready', 'end', 'close']) stream.on(name, () => console.log(name));
stream.on('data', (text) => {
  console.log('data', JSON.stringify(text));
  process.nextTick(() => console.log('tick'));
});
