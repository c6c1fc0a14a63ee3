let inexact = 0;
for (let root = 1; root <= 5000; root++) {
  for (const scale of [1, -1, 1 / 64, 1024]) if (Math.cbrt(root * scale * root * scale * root * scale) !== root * scale) inexact++;
}
console.log(inexact, [2, 10, 0.001, 1e300, 5e-324, Infinity, -Infinity, NaN, '8'].map(Math.cbrt).join(' '), 1 / Math.cbrt(-0));
