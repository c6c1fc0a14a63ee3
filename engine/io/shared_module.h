#pragma once

namespace taskwheel::io {

/// Loads one of the modules that sit beside the program, and gives its one symbol. Modules hold the libraries that
/// would slow every start. Throws std::runtime_error naming the cause.
const void* load_shared_module(const char* file_name, const char* symbol_name);

}  // namespace taskwheel::io
