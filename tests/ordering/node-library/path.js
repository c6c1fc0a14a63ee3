// host: node
const path = require('path');
const show = (...values) => console.log(JSON.stringify(values));
for (const each of ['', '.', '..', '/', '//', 'a', 'a/', '/a', '/a/b.c.d/', 'a//b/../c/./', '../../a', '/../a', '.rc', 'a/b.', './'])
  show(each, path.normalize(each), path.dirname(each), path.basename(each), path.extname(each), path.parse(each), path.isAbsolute(each));
show(path.join(), path.join('', 'a', '', '../..', 'b/'), path.join('/a', '/b'), path.resolve('/a', 'b', '/c', 'd/'), path.resolve() === process.cwd());
show(path.relative('/a/b/c', '/a/d'), path.relative('/a', '/a'), path.relative('/', '/a'), path.basename('a/b.js', '.js'));
show(path.format({ dir: 'a', name: 'b', ext: 'c' }), path.format({ root: '/', base: 'a' }), path.format({ name: 'a' }));
