// Tasks that change priority take their place among the others by age.
const controller = new TaskController({ priority: 'background' });
const post = (name, options) => scheduler.postTask(() => console.log(name), options);
controller.signal.onprioritychange = ({ previousPriority, target }) => console.log(previousPriority, target.priority);
post('visible');
post('moved 1', { signal: controller.signal });
post('blocking', { priority: 'user-blocking' });
post('fixed', { signal: controller.signal, priority: 'background' });
post('moved 2', { signal: controller.signal });
controller.setPriority('user-blocking');
console.log('script end');
