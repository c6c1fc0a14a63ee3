// Each pattern runs often enough to be compiled to machine code. A line has every answer that it gave.
const cases = [
  [/(?=\.)\d*\.\d+/, '.5'], [/(?=b)a?b/, 'b'], [/(?=(#))\s*#/, 'x #'], [/(1|)b*1/, '1'],
  [/a[]*b/, 'ab'], [/(?<![])a/, 'a'], [/[]?/, ''], [/[^]{2}/, '\n\n'],
  [/[\u0080-\uffff]/i, 'sk'], [/[\u0080-\uffff]+/iu, 'sk'], [/\u212a/i, 'k'], [/[^\W]/i, 'ſ'], [/\w\b/iu, 'ſ'],
  [/ß/i, 'ẞ'], [/ß/iu, 'ẞ'], [/\u0390/iu, '\u1fd3'], [/i/iu, 'İı'], [/\u1f80/i, '\u1f88'], [/σ+/i, 'Σςσ'],
  [/(.)\1/i, 'éÉ'], [/(\S+) \1/i, 'Привет привет'], [/(.)\1/i, 'sſ'], [/(.)\1/iu, 'sſ'], [/(.)\1/i, 'aA'],
  [/\p{Lu}/iu, 'a'], [/\P{Lu}/iu, 'A'], [/[^\p{Ll}]/iu, 'A'],
  [/(?:(a)|b\1)+/, 'aba'], [/(?:a()|b)+/, 'ab'], [/(?:(?=(a))a|b)+/, 'ab'], [/(a\1)+/, 'aaa'], [/(a*)?/, 'b'], [/(?:a*?){2,}/, 'aa'],
  [/(a)b(?<=\1+b)/, 'ab'], [/(?<=\1(a))b/, 'aab'], [/(?<=(a+))b\1/, 'aabaa'], [/(?<=(\w){2})c/, 'abc'], [/(?!(a)b)a\1/, 'ac'],
];
for (const [pattern, subject] of cases) {
  const answers = new Set(Array.from({ length: 40 }, () => JSON.stringify(pattern.exec(subject))));
  console.log(`${pattern}`, ...answers);
}
console.log(/^a{70000}$/.test('a'.repeat(70000)), /^(?:ab){70000}$/.test('ab'.repeat(70000)));
for (const name of ['Lu', 'lu', 'Greek', 'Script=Greek', 'sc=greek', 'Script=Nowhere', 'gc=Letter', 'gc=Alpha', 'Alpha', 'Xan', 'Bidi_Class=L']) {
  try {
    console.log(name, new RegExp(`\\p{${name}}`, 'u').test('Σ'));
  } catch (error) {
    console.log(name, error.name);
  }
}
