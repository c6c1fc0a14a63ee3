// How Runtime's templates turn C++ types into calls on the library. Nothing here is for programs to use.
#pragma once

#include <boost/json/value.hpp>
#include <boost/json/value_from.hpp>
#include <boost/json/value_to.hpp>
#include <functional>
#include <future>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "taskwheel/resolver.h"

namespace taskwheel::detail {

/// Takes the outcome of a script, once.
struct Receiver {
  bool awaits;
  bool wants_value;
  std::function<void(const boost::json::value&)> take;
  std::function<void(std::exception_ptr)> fail;
};

template <typename T>
struct Awaited : std::false_type {
  using Result = T;
};
template <typename T>
struct Awaited<std::future<T>> : std::true_type {
  using Result = T;
};

/// Throws std::invalid_argument saying why `value` is no T.
template <typename T>
T convert(const boost::json::value& value) try {
  return boost::json::value_to<T>(value);
} catch (const boost::system::system_error& error) {
  throw std::invalid_argument(error.code().message());
}

template <typename T, typename Start>
T receive(const Start& start) {
  using Result = typename Awaited<T>::Result;
  static_assert(!std::is_same_v<Result, std::string_view>, "the text would be gone: ask for a std::string");
  const auto promise = std::make_shared<std::promise<Result>>();
  const auto take = [promise]([[maybe_unused]] const boost::json::value& value) {
    if constexpr (std::is_void_v<Result>) {
      promise->set_value();
    } else {
      promise->set_value(convert<Result>(value));
    }
  };
  start(Receiver{Awaited<T>::value, !std::is_void_v<Result>, take,
                 [promise](const std::exception_ptr& error) { promise->set_exception(error); }});
  if constexpr (Awaited<T>::value) {
    return promise->get_future();
  } else {
    return promise->get_future().get();
  }
}

/// Becomes a TypeError.
struct WrongArgument : std::invalid_argument {
  using invalid_argument::invalid_argument;
};

/// A bound function. Its steps get one argument for each parameter, and a resolver if it is asynchronous.
struct NativeFunction {
  using Result = std::optional<boost::json::value>;

  std::size_t parameter_count;
  bool is_async;
  std::function<Result(const boost::json::array& arguments, const Resolver* resolver)> steps;
};

template <typename T>
T convert_argument(const boost::json::array& arguments, std::size_t index) try {
  return convert<T>(arguments[index]);
} catch (const std::exception& error) {
  throw WrongArgument("argument " + std::to_string(index + 1) + " has the wrong type: " + error.what());
}

template <typename... Parameters>
auto convert_arguments(const boost::json::array& arguments) {
  return [&]<std::size_t... kIndices>(std::index_sequence<kIndices...>) {
    // Braces, so that the first wrong argument is the one reported.
    return std::tuple<std::decay_t<Parameters>...>{convert_argument<std::decay_t<Parameters>>(arguments, kIndices)...};
  }
  (std::index_sequence_for<Parameters...>());
}

template <typename Result, typename... Parameters>
NativeFunction wrap(std::function<Result(Parameters...)> function) {
  return {sizeof...(Parameters), false,
          [function = std::move(function)](const boost::json::array& arguments, const Resolver*) {
            if constexpr (std::is_void_v<Result>) {
              std::apply(function, convert_arguments<Parameters...>(arguments));
              return NativeFunction::Result();
            } else {
              return NativeFunction::Result(
                  boost::json::value_from(std::apply(function, convert_arguments<Parameters...>(arguments))));
            }
          }};
}

template <typename First, typename... Parameters>
requires std::is_same_v<std::decay_t<First>, Resolver> NativeFunction
wrap(std::function<void(First, Parameters...)> function) {
  return {sizeof...(Parameters), true,
          [function = std::move(function)](const boost::json::array& arguments, const Resolver* resolver) {
            std::apply(std::bind_front(std::cref(function), *resolver), convert_arguments<Parameters...>(arguments));
            return NativeFunction::Result();
          }};
}

}  // namespace taskwheel::detail
