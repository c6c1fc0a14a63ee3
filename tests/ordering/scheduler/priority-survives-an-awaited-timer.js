// A task's priority follows it across an await that another task ends.
scheduler.postTask(async () => {
  await new Promise((resolve) => setTimeout(resolve, 10));
  scheduler.postTask(() => console.log('visible'));
  await scheduler.yield();
  console.log('background continuation');
}, { priority: 'background' });
