// https://html.spec.whatwg.org/multipage/structured-data.html#safe-passing-of-structured-data
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "engine/js/operations.h"

namespace taskwheel::js {

/// Makes a platform object again, perhaps on another thread. So it must hold no Value or Ref.
using Reviver = std::function<Value(Realm&)>;

/// A second base for a cell that can be cloned.
class Serializable {
 public:
  [[nodiscard]] virtual Reviver serialize() const = 0;

 protected:
  ~Serializable() = default;
};

/// A second base for a cell that can be transferred.
class Transferable {
 public:
  [[nodiscard]] virtual bool is_detached() const = 0;
  /// Detaches the cell.
  virtual Reviver transfer() = 0;

 protected:
  ~Transferable() = default;
};

/// A value apart from any realm. Copies share their data, which never changes, and may go to other threads.
class SerializedValue {
 public:
  /// Throws the host's DataCloneError.
  using Refuse = void (*)(Realm& realm, std::string_view message);

  /// Detaches what is in `transfer`, unless it throws.
  SerializedValue(Realm& realm, const Value& value, Arguments transfer, Refuse refuse);

  struct Deserialized {
    Value value;
    std::vector<Value> transferred;
  };
  [[nodiscard]] Deserialized deserialize(Realm& realm) const;

  struct Graph;

 private:
  std::shared_ptr<const Graph> graph_;
};

}  // namespace taskwheel::js
