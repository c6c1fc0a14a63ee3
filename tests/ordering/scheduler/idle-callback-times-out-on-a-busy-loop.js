// While tasks never stop, only an idle callback with a timeout runs.
let busy = true;
function work() {
  for (const end = performance.now() + 5; performance.now() < end;);
  if (busy) scheduler.postTask(work);
}
scheduler.postTask(work);
requestIdleCallback(({ didTimeout }) => console.log('patient', didTimeout));
requestIdleCallback((deadline) => {
  console.log('impatient', deadline.didTimeout, deadline.timeRemaining());
  busy = false;
}, { timeout: 50 });
