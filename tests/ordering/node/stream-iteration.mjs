// host: node
// A read stream can be iterated, and reports a missing file.
import { createReadStream } from 'node:fs';
for await (const chunk of createReadStream(new URL('support/note.txt', import.meta.url))) console.log(chunk.length);
createReadStream(`${import.meta.dirname}/absent`).on('error', (error) => console.log(error.code)).on('close', () => console.log('close'));
