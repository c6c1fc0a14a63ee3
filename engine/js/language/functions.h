// Function objects for compiled code.
#pragma once

#include "engine/js/language/code.h"

namespace taskwheel::js {

/// A function that runs `function_template` in the environment `lexical`. Top-level code declares its variables in
/// `variable`.
Value instantiate_function(Realm& realm, const Value& function_template, duk_hobject* lexical, duk_hobject* variable);

/// https://tc39.es/ecma262/#sec-setfunctionname
void set_function_name(Realm& realm, const Value& function, const Value& key, std::string_view prefix = "");

void install_function_prototype(Realm& realm);

}  // namespace taskwheel::js
