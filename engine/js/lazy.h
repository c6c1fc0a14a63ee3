// Properties that cost a key and a small record until something looks them up. Scripts cannot tell.
#pragma once

#include <functional>
#include <string>

#include "engine/js/function.h"

namespace taskwheel::js {

/// Defines a data property whose value is made on first use.
void define_lazy_property(Realm& realm, const Value& object, Key key, std::function<Value(Realm&)> make,
                          unsigned attributes = kHidden);

/// Gives an ordinary function its `prototype`. Until that is used, the function is in no cycle.
void define_lazy_prototype(Realm& realm, const Value& function);

/// The `name` of a function that is stored at `key`.
std::string function_name_for(Realm& realm, const Value& key);

/// Defines a function that is named after its key.
void define_lazy_method(Realm& realm, const Value& object, Key key, NativeSteps steps, FunctionOptions options,
                        unsigned attributes);

/// `setter` may be null. The length in `options` is the setter's.
void define_lazy_accessor(Realm& realm, const Value& object, Key key, NativeSteps getter, NativeSteps setter,
                          FunctionOptions options, unsigned attributes);

}  // namespace taskwheel::js
