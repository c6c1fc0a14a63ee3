// An abort rejects the fetch with its reason, or else the reading of the body.
(async () => {
  await fetch('support/menu.json', { signal: AbortSignal.abort('before') }).catch(console.log);
  const early = new AbortController();
  const pending = fetch('support/menu.json', { signal: early.signal });
  early.abort('during');
  await pending.catch(console.log);
  const late = new AbortController();
  const response = await fetch('support/menu.json', { signal: late.signal });
  late.abort();
  await response.text().catch(({ name }) => console.log(name));
})();
