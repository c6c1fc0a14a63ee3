// https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots
#pragma once

#include "engine/js/objects.h"

namespace taskwheel::js {

bool is_proxy(const Value& value);
/// Null once the proxy is revoked.
Value proxy_target(Realm& realm, const Value& proxy);

/// A proxy for the length of one internal method. objects.h picks between these and the ordinary ones.
class Proxy {
 public:
  /// Throws if the proxy is revoked.
  Proxy(Realm& realm, const Value& proxy);

  Value get_prototype_of();
  bool set_prototype_of(const Value& prototype);
  bool is_extensible();
  bool prevent_extensions();
  std::optional<PropertyDescriptor> get_own_property(const Value& key);
  bool define_own_property(const Value& key, const PropertyDescriptor& descriptor);
  bool has(const Value& key);
  Value get(const Value& key, const Value& receiver);
  bool set(const Value& key, const Value& value, const Value& receiver);
  bool delete_property(const Value& key);
  std::vector<Value> own_property_keys();

  /// Looks the trap up, for `call_trap`.
  bool has_trap(const char* name);
  [[nodiscard]] const Value& trap() const { return trap_; }

 private:
  Value call_trap(Arguments arguments) { return call(realm_, trap_, handler_, arguments); }
  void require(bool invariant, const char* violation, const Value& key = {}) const;
  /// The target's property, if it is not configurable.
  [[nodiscard]] std::optional<PropertyDescriptor> fixed_property(const Value& key) const;
  void require_removable(const Value& key) const;

  Realm& realm_;
  Value target_;
  Value handler_;
  Value trap_;
  const char* trap_name_ = "";
};

}  // namespace taskwheel::js
