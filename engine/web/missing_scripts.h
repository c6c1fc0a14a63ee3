#pragma once

#include <set>
#include <string>

namespace taskwheel::web {

/// The script elements and workers that never ran, because their file or one of its imports could not be fetched.
/// That throws nothing, so only this tells that a page did not run in full. It is a Realm::state.
struct MissingScripts {
  std::set<std::string> urls;
};

}  // namespace taskwheel::web
