// A 404 fulfils the fetch; only a request that cannot be made rejects it.
(async () => {
  const response = await fetch('support/missing.txt');
  console.log(response.ok, response.status, response.type);
  await fetch('support/menu.json', { body: 'with GET' }).catch(({ name }) => console.log(name));
})();
console.log('script end');
