console.log('counter runs');
exports.count = 1;
module.exports.next = () => ++exports.count;
