#include "embed/native_functions.h"

#include <atomic>
#include <deque>
#include <unordered_map>

#include "embed/json.h"
#include "engine/js/errors.h"
#include "engine/js/promise.h"
#include "engine/loop/mailbox.h"
#include "engine/web/web_idl.h"

namespace taskwheel {
namespace embed {
namespace {

/// It is a Realm::state.
struct NativeFunctions {
  struct Bound {
    std::string name;
    detail::NativeFunction function;
  };

  /// Script values stay here, on the loop's thread; a resolver has only a number.
  struct Unsettled {
    js::Ref<js::Promise> promise;
    std::shared_ptr<void> awaited;
  };

  std::deque<Bound> bound;
  std::unordered_map<std::uint64_t, Unsettled> unsettled;
  std::uint64_t last_id = 0;
};

}  // namespace
}  // namespace embed

class Resolver::Pending {
 public:
  /// Gives the value, or throws the reason into script.
  using Outcome = std::function<js::Value(js::Realm&)>;

  Pending(js::Promise& promise, const std::string& function_name)
      : realm_(promise.realm()),
        mailbox_(realm_.loop().mailbox()),
        function_name_(function_name),
        id_(++realm_.state<embed::NativeFunctions>().last_id) {
    realm_.state<embed::NativeFunctions>().unsettled[id_] = {promise, realm_.loop().await_io()};
  }
  Pending(const Pending&) = delete;
  Pending& operator=(const Pending&) = delete;
  ~Pending() {
    if (!is_settled_) reject(js::ErrorType::Error, function_name_ + " ended without a result");
  }

  void settle(Outcome outcome) {
    if (is_settled_.exchange(true)) return;
    // The realm may be gone by now, but then the task never runs.
    mailbox_->post(loop::TaskSource::Networking, [realm = &realm_, id = id_, outcome = std::move(outcome)] {
      const auto entry = realm->state<embed::NativeFunctions>().unsettled.extract(id);
      realm->run_script([&] { web::settle_with(*entry.mapped().promise, [&] { return outcome(*realm); }); });
    });
  }

  void reject(js::ErrorType type, std::string message) {
    settle(
        [type, message = std::move(message)](js::Realm& realm) -> js::Value { js::throw_error(realm, type, message); });
  }

 private:
  js::Realm& realm_;
  std::shared_ptr<loop::Mailbox> mailbox_;
  std::string function_name_;
  std::uint64_t id_;
  std::atomic<bool> is_settled_ = false;
};

void Resolver::fulfill(std::optional<boost::json::value> value) const {
  pending_->settle(
      [value = std::move(value)](js::Realm& realm) { return value ? embed::from_json(realm, *value) : js::Value(); });
}

void Resolver::reject(std::string message) const { pending_->reject(js::ErrorType::Error, std::move(message)); }

namespace embed {
namespace {

const NativeFunctions::Bound& bound_function_of(const js::Call& call) {
  return call.realm().state<NativeFunctions>().bound[static_cast<std::size_t>(call.captured(0).as_number())];
}

struct NativeOutcome {
  detail::NativeFunction::Result result;
  std::optional<js::ErrorType> error;
  std::string message;
};

/// No exception of the program's own may unwind through Duktape.
NativeOutcome run_steps(const NativeFunctions::Bound& bound, const boost::json::array& arguments,
                        const Resolver* resolver) try {
  return {bound.function.steps(arguments, resolver)};
} catch (const detail::WrongArgument& error) {
  return {.error = js::ErrorType::TypeError, .message = bound.name + ": " + error.what()};
} catch (const std::exception& error) {
  return {.error = js::ErrorType::Error, .message = error.what()};
} catch (...) {
  // Safe here: a script's exception never gets past the Runtime call that the steps made.
  return {.error = js::ErrorType::Error, .message = bound.name + " threw a C++ exception"};
}

js::Value call_native(const js::Call& call) {
  js::Realm& realm = call.realm();
  const NativeFunctions::Bound& bound = bound_function_of(call);
  boost::json::array arguments;
  for (std::size_t index = 0; index < bound.function.parameter_count; ++index)
    arguments.push_back(to_json(realm, call[index]));

  if (!bound.function.is_async) {
    const auto [result, error, message] = run_steps(bound, arguments, nullptr);
    if (error) js::throw_error(realm, *error, message);
    return result ? from_json(realm, *result) : js::Value();
  }
  const auto promise = realm.make<js::Promise>();
  const auto pending = std::make_shared<Resolver::Pending>(*promise, bound.name);
  const Resolver resolver(pending);
  if (const NativeOutcome outcome = run_steps(bound, arguments, &resolver); outcome.error)
    pending->reject(*outcome.error, outcome.message);
  return promise.value();
}

js::Value call_async_native(const js::Call& call) { return web::reject_on_exception(call, &call_native); }

}  // namespace

void define_native_function(js::Realm& realm, std::string_view name, detail::NativeFunction function) {
  auto& bound = realm.state<NativeFunctions>().bound;
  const js::Value closure = js::make_closure(realm, name, static_cast<int>(function.parameter_count),
                                             function.is_async ? &call_async_native : &call_native, {bound.size()});
  bound.push_back({std::string(name), std::move(function)});
  js::define_property(realm, realm.global(), name, closure, js::kHidden);
}

}  // namespace embed
}  // namespace taskwheel
