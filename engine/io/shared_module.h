#pragma once

namespace taskwheel::io {

/// Loads a shared library, by its path or from the system's, and gives one of its symbols. This is for the libraries
/// that would slow every start. Throws std::runtime_error naming the cause.
void* load_from_library(const char* library_name, const char* symbol_name);

/// The same for one of the modules that sit beside the program, each of which has one symbol.
const void* load_shared_module(const char* file_name, const char* symbol_name);

}  // namespace taskwheel::io
