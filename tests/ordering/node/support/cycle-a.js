exports.early = true;
exports.seenByB = require('./cycle-b').saw;
