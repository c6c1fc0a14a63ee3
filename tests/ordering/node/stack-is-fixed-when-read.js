// host: node
const heading = (error) => error.stack.split('\n')[0];
const error = new Error('one');
error.message = 'two';
console.log(heading(error));
error.name = error.message = 'three';
console.log(heading(error));
