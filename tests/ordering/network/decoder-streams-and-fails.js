const attempt = (steps) => {
  try {
    return escape(steps());
  } catch (error) {
    return error.name;
  }
};
const feed = (decoder, ...pieces) => console.log(pieces.map((bytes, index) =>
  `[${attempt(() => decoder.decode(new Uint8Array(bytes), { stream: index < pieces.length - 1 }))}]`).join(''));

feed(new TextDecoder('utf-16le'), [0xFF], [0xFE, 0xFF], [0xFE, 0x3D, 0xD8], [0, 0xDE]);
feed(new TextDecoder('utf-8', { ignoreBOM: true }), [0xEF, 0xBB], [0xBF]);
feed(new TextDecoder('gb18030'), [0x84, 0x31], [0x95, 0x33]);
feed(new TextDecoder('euc-kr', { fatal: true }), [0x41, 0xB0], [0xA1, 0xB0]);
feed(new TextDecoder('iso-2022-jp', { fatal: true }), [0x1B, 0x28, 0x4A, 0xFF], [0x7E]);
console.log(attempt(() => new TextDecoder('iso-2022-kr')), new TextDecoder('SJIS').encoding);
