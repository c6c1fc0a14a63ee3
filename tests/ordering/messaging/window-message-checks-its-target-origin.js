// A message for another origin is dropped, and one that cannot be cloned throws at once.
onmessage = ({ data, source, origin }) => console.log(data, source === window, origin === self.origin);
postMessage('elsewhere', 'https://example.invalid');
postMessage('own origin', '/');
postMessage('options', { targetOrigin: '*' });
for (const [value, target] of [[() => {}, '*'], ['text', 'not a URL']]) {
  try {
    postMessage(value, target);
  } catch ({ name }) {
    console.log(name);
  }
}
