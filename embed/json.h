// Copies values between scripts and C++.
#pragma once

#include <boost/json/value.hpp>

#include "engine/js/value.h"

namespace taskwheel::embed {

/// As JSON.stringify sees the value, except that every number stays as it is, and that what JSON would silently lose,
/// such as a function or a Map, is a TypeError thrown into script.
boost::json::value to_json(js::Realm& realm, const js::Value& value);

js::Value from_json(js::Realm& realm, const boost::json::value& value);

}  // namespace taskwheel::embed
