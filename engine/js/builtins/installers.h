// The parts of the standard library, for builtins.cpp to install.
#pragma once

#include "engine/js/bindings.h"

namespace taskwheel::js {

void install_array(Realm& realm);
void install_collections(Realm& realm);
void install_date(Realm& realm);
void install_errors(Realm& realm);
void install_function(Realm& realm);
void install_json(Realm& realm);
void install_number(Realm& realm);
void install_object(Realm& realm);
void install_proxy(Realm& realm);
void install_regexp(Realm& realm);
void install_string(Realm& realm);
void install_symbol(Realm& realm);
void install_typed_arrays(Realm& realm);

enum class ArrayFamily : std::uint8_t { Array, TypedArray };
/// Adds the methods that arrays and typed arrays have in common.
void define_shared_array_methods(ObjectBuilder& prototype, ArrayFamily family);

}  // namespace taskwheel::js
