// Properties that are computed instead of stored.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/js/cell.h"
#include "engine/js/lazy.h"

namespace taskwheel::js {

/// A cell with indexed or named properties. Those that script stores on the object come first.
/// https://webidl.spec.whatwg.org/#es-legacy-platform-objects
class ExoticCell : public Cell {
 public:
  static constexpr bool kHasExoticProperties = true;
  ExoticCell* exotic_properties() final { return this; }

  /// Indices below this are read-only properties.
  virtual std::uint32_t length() { return 0; }
  virtual Value indexed_property(std::uint32_t /*index*/) { return {}; }

  /// What `named_property` is asked about.
  enum class Names : std::uint8_t {
    None,
    NotInherited,  ///< Names that the prototype chain lacks. They are enumerable.
    Hidden,        ///< The same, but not enumerable.
    All,
  };
  [[nodiscard]] virtual Names names() const { return Names::None; }

  virtual std::optional<Value> named_property(const std::string& /*name*/) { return std::nullopt; }
  virtual std::vector<std::string> property_names() { return {}; }
  /// These two return false to treat the name as an ordinary property.
  virtual bool set_named_property(const std::string& /*name*/, const Value& /*value*/) { return false; }
  virtual bool delete_named_property(const std::string& /*name*/) { return false; }
};

}  // namespace taskwheel::js
