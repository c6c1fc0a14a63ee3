const a = 1;
module.exports = { a, b: [2, 3], c() { return { d: 4 }; } };
