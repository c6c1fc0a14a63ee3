// The standard library that Duktape lacks or gets wrong.
#pragma once

#include <string>
#include <string_view>

#include "engine/js/value.h"

namespace taskwheel::js {

void install_builtins(Realm& realm);

Value make_aggregate_error(Realm& realm, const Value& errors, std::string_view message);

/// The global functions of these names, in base ten.
double parse_int(Realm& realm, const Value& text);
double parse_float(Realm& realm, const Value& text);

/// Whether `value` is a function that was written in JavaScript.
bool is_script_function(const Value& value);

/// As `toISOString` gives it, or "Invalid Date".
std::string iso_date_text(double time);

}  // namespace taskwheel::js
