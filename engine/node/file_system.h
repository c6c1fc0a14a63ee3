// What the `fs` module and the loaders read through. The site decides what may be read.
#pragma once

#include <string>

#include "engine/js/value.h"

namespace taskwheel::js {
class ObjectBuilder;
}

namespace taskwheel::node {

/// The real one if it is below the root, or else the main file's folder.
std::string working_directory(js::Realm& realm);

/// Throws as `fs.readFileSync` does.
std::string read_file(js::Realm& realm, const std::string& path);

/// Adds the file functions of lib/binding.d.ts.
void define_file_bindings(js::ObjectBuilder& binding);

}  // namespace taskwheel::node
