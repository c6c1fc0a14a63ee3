// A body is used as soon as reading starts, and a clone has its own.
(async () => {
  const response = new Response('{"n": 1}', { status: 201, headers: [['B', '2'], ['a', '1'], ['b', '3']] });
  const copy = response.clone();
  const parsed = response.json();
  console.log(response.bodyUsed, copy.bodyUsed, [...copy.headers].join(' '));
  await response.text().catch(({ name }) => console.log(name));
  console.log((await parsed).n, await copy.text());
})();
