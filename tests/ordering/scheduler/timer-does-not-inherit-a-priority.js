// A timer set by a background task yields at the default priority.
scheduler.postTask(() => {
  setTimeout(async () => {
    scheduler.postTask(() => console.log('visible'));
    await scheduler.yield();
    console.log('continuation');
  }, 10);
}, { priority: 'background' });
