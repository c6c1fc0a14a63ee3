#pragma once

namespace taskwheel::html {

/// For a page that was made up around a script that the user named. It is a Realm::state.
struct LoneScript {
  /// Whether the page's first script runs as a module if its syntax asks for that.
  bool may_be_module = false;
};

}  // namespace taskwheel::html
