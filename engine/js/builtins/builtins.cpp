#include "engine/js/builtins/builtins.h"

#include "engine/js/builtins/installers.h"

namespace taskwheel::js {

void install_builtins(Realm& realm) {
  install_array(realm);
  install_collections(realm);
  install_date(realm);
  install_errors(realm);
  install_function(realm);
  install_json(realm);
  install_number(realm);
  install_object(realm);
  install_proxy(realm);
  install_regexp(realm);
  install_string(realm);
  install_symbol(realm);
  install_typed_arrays(realm);
}

}  // namespace taskwheel::js
