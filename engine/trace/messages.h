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
inline constexpr Message kResponse{"I/O", "I/O"};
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
inline constexpr Message kSettlingQueues{"A promise settles, which queues {}", "Promise 落定，{}排入队列"};
inline constexpr Message kAwaitQueues{"await pauses the function, and queues the rest as {}",
                                      "await 暂停函数，剩余部分作为{}排入队列"};
inline constexpr Message kCallSchedules{"{0} sets {1} for {2} later", "{0} 把{1}定在 {2}之后"};
inline constexpr Message kIsScheduled{"{0} is set for {1} later", "{0}定在 {1}之后"};
inline constexpr Message kWaitsForPromise{"{} waits: its promise is still pending", "{} 先等着：Promise 尚未落定"};
inline constexpr Message kAwaitWaits{"await pauses the function until its promise settles",
                                     "await 暂停函数，直到 Promise 落定"};
inline constexpr Message kWaitsForFrame{"{} waits for the next frame", "{} 等待下一帧"};
inline constexpr Message kWaitsForIdle{"{} waits until the loop is idle", "{} 等待事件循环空闲"};
inline constexpr Message kWaitsForServer{"A request waits for {}", "请求正在等待 {}"};
inline constexpr Message kIsCancelled{"{} is cancelled", "{}被取消"};
inline constexpr Message kWaitIsCancelled{"The {} is cancelled", "{}被取消"};
inline constexpr Message kStarts{"{} starts", "{}开始执行"};
inline constexpr Message kEnds{"{} ends", "{}结束"};
inline constexpr Message kRuns{"The {} runs", "执行{}"};
inline constexpr Message kReturns{"The {} returns", "{}执行完毕"};
inline constexpr Message kLogs{"The console shows: {}", "控制台输出：{}"};
inline constexpr Message kEntersPhase{"The loop enters the {}", "事件循环进入 {}"};
inline constexpr Message kPaints{"The page is painted", "页面绘制"};

// Why.
inline constexpr Message kClamped{"clamped to {}: timers are nested more than five deep",
                                  "延迟被提高到 {}：定时器嵌套已超过五层"};
inline constexpr Message kRaisedToMinimum{"raised to {}, the shortest delay in Node",
                                          "延迟被提高到 {}，这是 Node 的下限"};
inline constexpr Message kBehindTask{"waited {0} behind {1}", "被{1}挡住，等了 {0}"};
inline constexpr Message kBehindMicrotasks{"waited {1} behind the {0} microtasks of {2}",
                                           "被{2} 的 {0} 个微任务挡住，等了 {1}"};
inline constexpr Message kBehindManyTasks{"waited {} behind other tasks", "排在其他任务之后，等了 {}"};
inline constexpr Message kOvertakes{"goes before {}, which is older but in another queue",
                                    "先于{}执行：后者入队更早，但在另一个队列"};
inline constexpr Message kStackIsEmpty{"the stack is empty, so microtasks run", "调用栈已空，开始执行微任务"};
inline constexpr Message kStackIsEmptyWithTask{"the stack is empty, so microtasks run; {} must wait for them all",
                                               "调用栈已空，开始执行微任务；{}要等它们全部结束"};
inline constexpr Message kStackIsEmptyInEvent{"the listener left the stack empty, so microtasks run before any other",
                                              "监听器返回后调用栈已空，微任务先于下一个监听器执行"};
inline constexpr Message kStackIsNotEmpty{"no checkpoint: the stack was not empty, so {} microtasks wait",
                                          "没有检查点：调用栈未空，{} 个微任务继续等待",
                                          "no checkpoint: the stack was not empty, so {} microtask waits"};
inline constexpr Message kResolvedWithPromise{"extra turn: resolved with a promise",
                                              "多花一轮：resolve 的值又是一个 Promise"};
inline constexpr Message kPassesResultOn{"extra turn: it only passes the result on", "多花一轮：只是把结果向后传递"};
inline constexpr Message kTicksFirst{"the nextTick queue is emptied first, so {} waits",
                                     "nextTick 队列先清空，{} 要等待"};
inline constexpr Message kMicrotasksFirst{"once microtasks have begun they all run, so {} waits",
                                          "微任务一旦开始就要全部执行完，{} 要等待"};
inline constexpr Message kNoDrainBetweenTasks{"Node 10 does not drain between these callbacks, so {} jobs wait",
                                              "Node 10 不在这些回调之间清空队列，{} 个作业继续等待",
                                              "Node 10 does not drain between these callbacks, so {} job waits"};

// Where work came from.
inline constexpr Message kMadeAt{"{0} at {1}", "来自{1}的 {0}"};
inline constexpr Message kMadeFrom{"from {}", "来自{}"};

}  // namespace messages
}  // namespace taskwheel::trace
