exports.saw = Object.keys(require('./cycle-a')).join();
