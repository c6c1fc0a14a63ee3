// host: node10
// A slow callback does not push an interval back by its own length.
let count = 0;
const interval = setInterval(() => {
  console.log('interval', ++count);
  if (count === 2) return clearInterval(interval);
  for (const end = Date.now() + 60; Date.now() < end;);
  setTimeout(() => console.log('70 after the slow callback'), 70);
}, 100);
