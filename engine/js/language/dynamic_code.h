// Code that scripts make from strings: `eval`, and the four function constructors.
#pragma once

#include "engine/js/language/environments.h"

namespace taskwheel::js {

void install_dynamic_code(Realm& realm);

/// Declares a script's or eval's names in `scopes`, runs it and gives its completion value.
Value run_top_level(Realm& realm, SourceUnit& unit, const lowering::Options& options, Scopes scopes);
/// The same, for a unit whose `compile` has given `top`.
Value run_compiled(Realm& realm, SourceUnit& unit, const Value& top, Scopes scopes);

/// The function that `unit` consists of, whose parameters' closing parenthesis is at `parameters_end`.
Value evaluate_function_source(Realm& realm, SourceUnit& unit, std::size_t parameters_end, duk_hobject* scope);

/// %GeneratorFunction%, %AsyncFunction% or %AsyncGeneratorFunction%.
const Interface& function_interface(bool is_async, bool is_generator);

}  // namespace taskwheel::js
