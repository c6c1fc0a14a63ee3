#include "engine/io/shared_module.h"

#include <dlfcn.h>

#include <filesystem>
#include <stdexcept>

namespace taskwheel::io {

void* load_from_library(const char* library_name, const char* symbol_name) {
  // Never unloaded: the objects that it makes run its code for as long as they live.
  void* library = dlopen(library_name, RTLD_LAZY | RTLD_LOCAL);
  void* symbol = library ? dlsym(library, symbol_name) : nullptr;
  if (!symbol) throw std::runtime_error(std::string("cannot load a library that this run needs: ") + dlerror());
  return symbol;
}

const void* load_shared_module(const char* file_name, const char* symbol_name) {
  const auto path = std::filesystem::read_symlink("/proc/self/exe").replace_filename(file_name);
  return load_from_library(path.c_str(), symbol_name);
}

}  // namespace taskwheel::io
