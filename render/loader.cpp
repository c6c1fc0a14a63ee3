// The part of render/ that is linked into the program: it loads the rest on first use.
#include <dlfcn.h>

#include <filesystem>
#include <stdexcept>

#include "render/module.h"

namespace taskwheel::render {
namespace {

const Module* load_module() {
  const auto path = std::filesystem::read_symlink("/proc/self/exe").replace_filename(TASKWHEEL_RENDER_MODULE);
  // Never unloaded: the objects that it makes run its code for as long as they live.
  void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* symbol = library ? dlsym(library, "taskwheel_render_module") : nullptr;
  if (!symbol) throw std::runtime_error(std::string("cannot load the rendering module: ") + dlerror());
  return static_cast<const Module*>(symbol);
}

const Module& loaded_module() {
  static const Module* const loaded = load_module();
  return *loaded;
}

}  // namespace

std::unique_ptr<html::Renderer> create_renderer(html::ResourceReader read_resource) {
  return loaded_module().create_renderer(std::move(read_resource));
}

void save_png(const html::Picture& picture, const std::string& path) { loaded_module().save_png(picture, path); }

std::unique_ptr<Window> open_window(const std::string& title, html::Size viewport) {
  return loaded_module().open_window(title, viewport);
}

}  // namespace taskwheel::render
