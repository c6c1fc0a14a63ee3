// A continuation that is already queued moves when its signal's priority changes.
const controller = new TaskController();
scheduler.postTask(async () => {
  scheduler.postTask(() => console.log('visible'));
  const resumed = scheduler.yield();
  controller.setPriority('background');
  await resumed;
  console.log('continuation');
}, { signal: controller.signal });
