#pragma once

#include <type_traits>
#include <utility>

namespace taskwheel {

template <typename Signature>
class FunctionRef;

/// A callable that is borrowed for the length of a call.
template <typename Result, typename... Parameters>
class FunctionRef<Result(Parameters...)> {
 public:
  template <typename Callable>
  requires std::is_invocable_r_v<Result, const Callable&, Parameters...> FunctionRef(const Callable& callable)
      : callable_(&callable), invoke_([](const void* erased, Parameters... arguments) -> Result {
          return static_cast<Result>((*static_cast<const Callable*>(erased))(std::forward<Parameters>(arguments)...));
        }) {}

  Result operator()(Parameters... arguments) const {
    return invoke_(callable_, std::forward<Parameters>(arguments)...);
  }

 private:
  const void* callable_;
  Result (*invoke_)(const void*, Parameters...);
};

}  // namespace taskwheel
