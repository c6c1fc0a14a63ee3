// host: node
const bytes = Buffer.from('hé世😀');
console.log(bytes, bytes.length, { bytes: bytes.slice(0, 2) }, JSON.stringify(bytes.subarray(0, 2)), `${bytes}`);
for (const encoding of ['utf-8', 'hex', 'base64', 'base64url', 'latin1', 'ascii', 'utf16le'])
  console.log(encoding, escape(bytes.toString(encoding)), Buffer.from(bytes.toString(encoding), encoding));
console.log(Buffer.concat([bytes, Buffer.from([33])]).toString(), Buffer.concat([bytes], 2), Buffer.alloc(3, 'ab'), Buffer.alloc(0));
console.log(Buffer.isBuffer(bytes), Buffer.byteLength('世'), bytes.equals(Buffer.from(bytes)), Buffer.compare(bytes.slice(0, 1), bytes));
console.log(Buffer.alloc(52, 1), bytes.toString('utf8', 0, 2), escape(Buffer.from('\ufeffa').toString()));
try { bytes.toString('other'); } catch (error) { console.log(error.code); }
