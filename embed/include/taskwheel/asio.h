#pragma once

#include <atomic>
#include <boost/asio/any_io_executor.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include "taskwheel/runtime.h"

namespace taskwheel {

/// For as long as it lives, runs a runtime inside the program's own io_context: each turn is one handler, and the
/// io_context has work until the runtime is idle. If several threads run the io_context, pass a strand, and use the
/// runtime and destroy this only on that.
class AsioDriver {
 public:
  /// `runtime` must outlive this.
  AsioDriver(Runtime& runtime, const boost::asio::any_io_executor& executor)
      : runtime_(runtime), executor_(executor), timer_(executor) {
    runtime_.on_wake([this] { request_turn(); });
    request_turn();
  }
  AsioDriver(Runtime& runtime, boost::asio::io_context& io) : AsioDriver(runtime, io.get_executor()) {}
  AsioDriver(const AsioDriver&) = delete;
  AsioDriver& operator=(const AsioDriver&) = delete;
  ~AsioDriver() { runtime_.on_wake(nullptr); }

 private:
  void request_turn() {
    if (is_requested_.exchange(true)) return;
    boost::asio::post(executor_, [this, alive = std::weak_ptr(alive_)] {
      if (!alive.expired()) take_turn();
    });
  }

  void take_turn() {
    is_requested_ = false;
    std::optional<std::chrono::microseconds> delay;
    try {
      delay = runtime_.run_one_turn();
    } catch (...) {
      request_turn();
      throw;
    }
    if (delay == std::chrono::microseconds::zero()) return request_turn();
    timer_.cancel();
    if (runtime_.is_idle()) return;
    // A wait without an end is what keeps the io_context running for another thread's answer.
    delay ? timer_.expires_after(*delay) : timer_.expires_at(std::chrono::steady_clock::time_point::max());
    timer_.async_wait([this, alive = std::weak_ptr(alive_)](const boost::system::error_code& error) {
      if (!error && !alive.expired()) request_turn();
    });
  }

  Runtime& runtime_;
  boost::asio::any_io_executor executor_;
  boost::asio::steady_timer timer_;
  std::atomic<bool> is_requested_ = false;
  std::shared_ptr<bool> alive_ = std::make_shared<bool>();  ///< Handlers may outlive this.
};

}  // namespace taskwheel
