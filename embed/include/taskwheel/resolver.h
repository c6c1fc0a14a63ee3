#pragma once

#include <boost/json/value.hpp>
#include <boost/json/value_from.hpp>
#include <memory>
#include <optional>
#include <string>

namespace taskwheel {

/// Settles the promise that a bound function gave to its caller, in a later task. It may be copied to any thread, and
/// may outlive the runtime. Only the first call counts; if the last copy goes without one, the promise is rejected.
class Resolver {
 public:
  class Pending;
  explicit Resolver(std::shared_ptr<Pending> pending) : pending_(std::move(pending)) {}

  void resolve() const { fulfill(std::nullopt); }
  template <typename T>
  void resolve(const T& value) const {
    fulfill(boost::json::value_from(value));
  }
  /// With an Error that has this message.
  void reject(std::string message) const;

 private:
  void fulfill(std::optional<boost::json::value> value) const;

  std::shared_ptr<Pending> pending_;
};

}  // namespace taskwheel
