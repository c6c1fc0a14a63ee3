// A fetch that has begun still gets a revoked blob; a later one fails.
(async () => {
  const url = URL.createObjectURL(new Blob(['kept'], { type: 'text/plain' }));
  const pending = fetch(url);
  URL.revokeObjectURL(url);
  const response = await pending;
  console.log(response.headers.get('content-type'), await response.text());
  await fetch(url).catch(({ name }) => console.log(name));
})();
