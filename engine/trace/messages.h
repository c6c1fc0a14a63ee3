// Every word that a view of a run shows, in English and Chinese. Arguments are as fmt takes them.
#pragma once

namespace taskwheel::trace {

struct Message {
  const char* english;
  const char* chinese;
  const char* english_singular = nullptr;  ///< For a message whose first argument is a count.
};

namespace messages {

// Work, and its kinds.
inline constexpr Message kTask{"Task {}", "任务 {}"};
inline constexpr Message kMicrotask{"Microtask {}", "微任务 {}"};
inline constexpr Message kTick{"Tick {}", "Tick {}"};
inline constexpr Message kHostTask{"Host task", "宿主任务"};
inline constexpr Message kHostMicrotask{"Host microtask", "宿主微任务"};
inline constexpr Message kLabelAndKind{"{} ({})", "{}（{}）"};

inline constexpr Message kScript{"script", "脚本"};
inline constexpr Message kUserInput{"user input", "用户输入"};
inline constexpr Message kPageLoading{"page loading", "页面加载"};
inline constexpr Message kDomEvent{"DOM event", "DOM 事件"};
inline constexpr Message kResponse{"network", "网络"};
inline constexpr Message kNavigation{"navigation", "导航"};
inline constexpr Message kFileRead{"file read", "文件读取"};
inline constexpr Message kTimer{"timer", "定时器"};
inline constexpr Message kPostedMessage{"window message", "窗口消息"};
inline constexpr Message kPortMessage{"port message", "端口消息"};
inline constexpr Message kWorker{"from a worker", "来自 Worker"};
inline constexpr Message kImmediate{"immediate", "immediate"};
inline constexpr Message kCloseCallback{"close callback", "关闭回调"};
inline constexpr Message kProcessEvent{"process event", "进程事件"};
inline constexpr Message kContinuation{"{} continuation", "{} 续体"};
inline constexpr Message kPostedTask{"{} task", "{} 任务"};
inline constexpr Message kIdle{"idle period", "空闲时段"};
inline constexpr Message kFrame{"frame", "渲染帧"};
inline constexpr Message kPromiseCallback{"promise callback", "Promise 回调"};
inline constexpr Message kResolveThenable{"follow a promise", "跟随另一个 Promise"};
inline constexpr Message kAfterAwait{"after await", "await 之后"};
inline constexpr Message kQueueMicrotask{"queueMicrotask", "queueMicrotask"};
inline constexpr Message kMutationObserver{"MutationObserver", "MutationObserver"};
inline constexpr Message kCustomElements{"custom element callbacks", "自定义元素回调"};
inline constexpr Message kNextTick{"nextTick", "nextTick"};
inline constexpr Message kFrameCallback{"animation frame callback", "动画帧回调"};
inline constexpr Message kIdleCallback{"idle callback", "空闲回调"};
inline constexpr Message kRequest{"request", "网络请求"};
inline constexpr Message kListener{"{0} listener on {1}", "{1} 的 {0} 监听器"};
inline constexpr Message kCallback{"callback", "回调"};
inline constexpr Message kAnonymous{"(anonymous)", "（匿名函数）"};

// Node's phases keep the names that its documentation gives them.
inline constexpr Message kTimersPhase{"timers", "timers"};
inline constexpr Message kPendingPhase{"pending", "pending"};
inline constexpr Message kPollPhase{"poll", "poll"};
inline constexpr Message kCheckPhase{"check", "check"};
inline constexpr Message kClosePhase{"close", "close"};
inline constexpr Message kPhase{"{} phase", "{} 阶段"};

inline constexpr Message kLine{"line {}", "第 {} 行"};
inline constexpr Message kMilliseconds{"{} ms", "{} 毫秒"};
inline constexpr Message kSomethingAt{"the {0} at {1}", "{1}的{0}"};

// What happens.
inline constexpr Message kCallQueues{"{} queues {}", "{} 把{}排入队列"};
inline constexpr Message kIsQueued{"{} is queued", "{}排入队列"};
inline constexpr Message kFallsDue{"{} is due, and joins its queue", "{}到期，排入队列"};
inline constexpr Message kSettlingQueues{"A promise settles, which queues {}", "Promise 落定，{} 排入队列"};
inline constexpr Message kResolvingQueues{"A promise is resolved with another, which queues {}",
                                          "Promise 以另一个 Promise 作为结果，{} 排入队列"};
inline constexpr Message kAwaitQueues{"await pauses the function, and queues the rest as {}",
                                      "await 暂停函数，剩余部分作为{} 排入队列"};
inline constexpr Message kCallSchedules{"{0} schedules {1} for {2} later", "{0} 把{1}定在 {2}之后"};
inline constexpr Message kIsScheduled{"{0} is scheduled for {1} later", "{0}定在 {1}之后"};
inline constexpr Message kWaitsForPromise{"{} waits for a promise that is still pending",
                                          "{} 等待一个尚未落定的 Promise"};
inline constexpr Message kAwaitWaits{"await pauses the function until its promise settles",
                                     "await 暂停函数，直到 Promise 落定"};
inline constexpr Message kWaitsForFrame{"{} waits for the next frame", "{} 等待下一帧"};
inline constexpr Message kWaitsForIdle{"{} waits until the loop is idle", "{} 等待事件循环空闲"};
inline constexpr Message kWaitsForServer{"A request waits for {}", "请求正在等待 {}"};
inline constexpr Message kIsCancelled{"{} is cancelled", "{}被取消"};
inline constexpr Message kWaitIsCancelled{"The {} is cancelled", "{}被取消"};
inline constexpr Message kStarts{"{} starts", "{}开始执行"};
inline constexpr Message kEnds{"{} ends", "{} 结束"};
inline constexpr Message kRuns{"The {} runs", "执行{}"};
inline constexpr Message kReturns{"The {} returns", "{}执行完毕"};
inline constexpr Message kLogs{"The console shows: {}", "控制台输出：{}"};
inline constexpr Message kEntersPhase{"The loop enters the {}", "事件循环进入 {}"};
inline constexpr Message kPaints{"The page is painted", "页面绘制"};

// Why.
inline constexpr Message kClamped{"clamped to {}: timers are nested more than five deep",
                                  "延迟被提高到 {}：定时器嵌套已超过五层"};
inline constexpr Message kRaisedToMinimum{"raised to 1 ms, the shortest delay in Node",
                                          "延迟被提高到 1 毫秒，这是 Node 的下限"};
inline constexpr Message kBehindTask{"waited {0} behind {1}", "被{1}挡住，等了 {0}"};
inline constexpr Message kBehindMicrotasks{"waited {1} behind the {0} microtasks of {2}",
                                           "被{2} 的 {0} 个微任务挡住，等了 {1}"};
inline constexpr Message kBehindManyTasks{"waited {} behind other tasks", "排在其他任务之后，等了 {}"};
inline constexpr Message kOvertakes{"goes before the older {}: each kind of task has a queue, and the host picks one",
                                    "先于更早入队的{}：每类任务各有队列，由宿主挑选"};
inline constexpr Message kPhaseComesFirst{"goes before the older {}, whose phase comes later",
                                          "先于更早入队的{}：后者所在的阶段还没轮到"};
inline constexpr Message kStackIsEmpty{"the stack is empty, so microtasks run", "调用栈已空，开始执行微任务"};
inline constexpr Message kStackIsEmptyWithTask{"the stack is empty, so microtasks run; {} must wait for them all",
                                               "调用栈已空，开始执行微任务；{}要等它们全部结束"};
inline constexpr Message kStackIsEmptyInEvent{
    "the listener returned to an empty stack, so microtasks run before any other listener",
    "监听器返回后调用栈已空，微任务先于下一个监听器执行"};
inline constexpr Message kStackIsNotEmpty{"no checkpoint: the stack was not empty, so {} microtasks wait",
                                          "没有检查点：调用栈未空，{} 个微任务继续等待",
                                          "no checkpoint: the stack was not empty, so {} microtask waits"};
inline constexpr Message kResolvedWithPromise{"extra turn: resolved with a promise",
                                              "多花一轮：resolve 的值又是一个 Promise"};
inline constexpr Message kPassesResultOn{"extra turn: it only passes the result on", "多花一轮：只是把结果向后传递"};
inline constexpr Message kTicksFirst{"the nextTick queue is emptied first, so {} waits",
                                     "nextTick 队列先清空，{} 要等待"};
inline constexpr Message kTicksRun{"the stack is empty, so the nextTick queue runs",
                                   "调用栈已空，开始执行 nextTick 队列"};
inline constexpr Message kMicrotasksFirst{"once microtasks have begun they all run, so {} waits",
                                          "微任务一旦开始就要全部执行完，{} 要等待"};
inline constexpr Message kNoDrainBetweenTasks{"Node did not drain its queues between these callbacks, so {} jobs wait",
                                              "Node 没有在这两个回调之间清空队列，{} 个作业继续等待",
                                              "Node did not drain its queues between these callbacks, so {} job waits"};

// Where work came from.
inline constexpr Message kMadeAt{"{0} at {1}", "{1}的 {0}"};
inline constexpr Message kMadeFrom{"from {}", "来自{}"};
inline constexpr Message kMadeByCall{"from {0} at {1}", "来自{1}的 {0}"};
inline constexpr Message kSettledAt{"settled at {}", "在{}落定"};
inline constexpr Message kBecause{"why: {}", "原因：{}"};

// A whole run.
inline constexpr Message kInBrowser{"{} in a browser", "{}（浏览器）"};
inline constexpr Message kInNode{"{} in {}", "{}（{}）"};
inline constexpr Message kListSeparator{", ", "，"};
inline constexpr Message kTaskCount{"{} tasks", "{} 个任务", "{} task"};
inline constexpr Message kMicrotaskCount{"{} microtasks", "{} 个微任务", "{} microtask"};
inline constexpr Message kTickCount{"{} ticks", "{} 个 tick", "{} tick"};
inline constexpr Message kLineCount{"{} log lines", "{} 行输出", "{} log line"};
inline constexpr Message kIdleAt{"Nothing is left to do at {}.", "{}时已无事可做。"};
inline constexpr Message kStoppedAt{"The run ended at {}.", "运行在 {}时停止。"};
inline constexpr Message kStoppedWithWork{"The run ended at {1}, with {0} jobs still pending.",
                                          "运行在 {1}时停止，还有 {0} 个作业未执行。",
                                          "The run ended at {1}, with {0} job still pending."};
inline constexpr Message kInAll{"{} In all: {}.", "{}共 {}。"};
inline constexpr Message kExplainingTakesTime{
    "Explaining takes time of its own, so a long run that does end may need a higher --max-cpu.",
    "解释本身也要花时间；如果程序确实会结束，可以调高 --max-cpu。"};
inline constexpr Message kEventLoop{"Event loop", "事件循环"};
inline constexpr Message kPhases{"Phases", "阶段"};

// The timeline and the trace file.
inline constexpr Message kFolded{"{} more like these", "还有 {} 条同类记录"};
inline constexpr Message kFoldedWork{"more like these: {}", "同类记录从略：{}"};
inline constexpr Message kHowToUnfold{"Repeats are folded; --all shows them.",
                                      "重复的部分已折叠，加 --all 可全部显示。"};
inline constexpr Message kTraceIsCut{"{} is as large as a viewer can open. Left out: {}.",
                                     "{} 已达到查看器能打开的上限。未收录：{}。"};

// The stepper. It fills in the numbers of the last two itself.
inline constexpr Message kStepperIsCut{"The run is too long for one page, which stops at {}. Left out: {}.",
                                       "运行过长，本页只收录到 {}。未收录：{}。"};
inline constexpr Message kNothingHasRun{"Nothing has run yet. In what order will it log?",
                                        "程序尚未开始。猜猜输出的顺序？"};
inline constexpr Message kKeys{"Step with → and ←, hold Shift to go by callback, or press Space to play.",
                               "按 → 和 ← 单步；按住 Shift 按回调跳转；空格键自动播放。"};
inline constexpr Message kSourceTitle{"Source", "源代码"};
inline constexpr Message kStackTitle{"Call stack", "调用栈"};
inline constexpr Message kConsoleTitle{"Console", "控制台"};
inline constexpr Message kPageTitle{"Page", "页面"};
inline constexpr Message kQueuesTitle{"Queued, and ready to run", "已入队，随时可执行"};
inline constexpr Message kWaitingTitle{"Waiting, and not yet queued", "等待中，尚未入队"};
inline constexpr Message kMicrotasksTitle{"Microtasks", "微任务"};
inline constexpr Message kTasksOf{"Tasks: {}", "任务：{}"};
inline constexpr Message kForTheClock{"for the clock", "等时间到"};
inline constexpr Message kForAPromise{"for a promise", "等 Promise 落定"};
inline constexpr Message kForTheHost{"for the host", "等宿主"};
inline constexpr Message kDueAt{"at {}", "{}到期"};
inline constexpr Message kEmpty{"no JavaScript is running", "没有 JavaScript 在执行"};
inline constexpr Message kClickLine{"click a line for its causes", "点击一行，查看来龙去脉"};
inline constexpr Message kCausesTitle{"What led to this line", "这一行的来龙去脉"};
inline constexpr Message kNotPainted{"not painted yet", "尚未绘制"};
inline constexpr Message kNoPicture{"later pictures were left out", "此后的画面未收录"};
inline constexpr Message kClose{"Close", "关闭"};
inline constexpr Message kBack{"Step back", "上一步"};
inline constexpr Message kForward{"Step forward", "下一步"};
inline constexpr Message kPlay{"Play", "播放"};
inline constexpr Message kPause{"Pause", "暂停"};
inline constexpr Message kSpeed{"Speed", "速度"};
inline constexpr Message kTheme{"Light or dark", "浅色或深色"};
inline constexpr Message kMore{"{} more", "还有 {} 项"};
inline constexpr Message kStepOf{"{} / {}", "{} / {}"};

// The inspector.
inline constexpr Message kResume{"Run", "运行"};
inline constexpr Message kStep{"Small step", "单步"};
inline constexpr Message kNextTask{"One task", "一个任务"};
inline constexpr Message kNextMicrotask{"One microtask", "一个微任务"};
inline constexpr Message kSlowMotion{"Slow motion", "慢动作"};
inline constexpr Message kReload{"Reload", "重新加载"};
inline constexpr Message kIsRunning{"Running", "运行中"};
inline constexpr Message kIsPaused{"Paused", "已暂停"};
inline constexpr Message kIsStepping{"Running to the next stop", "正运行到下一个停点"};
inline constexpr Message kIsFinished{"Finished", "已结束"};
inline constexpr Message kIsStopped{"Stopped", "已中止"};
inline constexpr Message kPausedTitle{"{} (paused: {})", "{}（已暂停：{}）"};
inline constexpr Message kPageTime{"clock at {}", "时钟 {}"};
inline constexpr Message kReplayTakesNoInput{"a replay takes no input", "回放时不接受输入"};
inline constexpr Message kWorkRuns{"{} runs the {}", "{} 执行 {}"};
inline constexpr Message kLoopIsIdle{"The loop is idle: no task is ready", "事件循环空闲：没有可执行的任务"};
inline constexpr Message kInputWaits{"Your input waits in its queue: take a step", "输入正在队列中等待：请单步执行"};
inline constexpr Message kHasRunFor{"This task has been running for {}", "当前任务已经执行了 {}"};
inline constexpr Message kNothingElseRuns{"Timers, input and painting all wait until it ends.",
                                          "在它结束之前，定时器、输入和绘制都只能等。"};
inline constexpr Message kTryPausing{"Pause, use the page, and step through what you queued.",
                                     "先暂停，再操作页面，然后单步执行排入队列的任务。"};
inline constexpr Message kTryInput{"The clock stands still. What you do to the page waits in the queue for user input.",
                                   "时钟已停。此时对页面的操作会在用户输入队列中等待。"};
inline constexpr Message kHowToRestart{"A step, or slow motion, starts the program again from its first line.",
                                       "按单步或慢动作，程序会从第一行重新开始。"};
inline constexpr Message kFrontIsLeft{"each queue's front is on the left", "队首在左"};
inline constexpr Message kHistoryTitle{"What ran, and why", "执行了什么，为什么"};
inline constexpr Message kDueIn{"in {}", "{}后到期"};
inline constexpr Message kIsDue{"due", "已到期"};

}  // namespace messages
}  // namespace taskwheel::trace
