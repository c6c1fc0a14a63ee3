#include "engine/io/shared_module.h"

#include <dlfcn.h>

#include <filesystem>
#include <stdexcept>

namespace taskwheel::io {

const void* load_shared_module(const char* file_name, const char* symbol_name) {
  const auto path = std::filesystem::read_symlink("/proc/self/exe").replace_filename(file_name);
  // Never unloaded: the objects that it makes run its code for as long as they live.
  void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  const void* symbol = library ? dlsym(library, symbol_name) : nullptr;
  if (!symbol) throw std::runtime_error(std::string("cannot load a module of the program: ") + dlerror());
  return symbol;
}

}  // namespace taskwheel::io
