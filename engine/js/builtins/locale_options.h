// The `locales` and `options` arguments of `toLocaleString` and its kin. There is no Intl: every locale falls back
// to en-US, as one that a browser lacks does. For engine/js alone.
#pragma once

#include <algorithm>

#include "engine/js/builtins/support.h"
#include "engine/js/objects.h"

namespace taskwheel::js {

/// Refuses, by name, any option that is not among `supported`.
inline Dictionary read_locale_options(Realm& realm, const Value& options,
                                      std::initializer_list<std::string_view> supported) {
  if (options.is_object()) {
    for (const Value& key : enumerable_own_keys(realm, options)) {
      if (std::ranges::find(supported, bytes_of(key)) == supported.end()) {
        throw_call_error(realm, "the option " + describe(realm, key) + " needs Intl, which is not supported");
      }
    }
  }
  return Dictionary::from_js(realm, options);
}

}  // namespace taskwheel::js
