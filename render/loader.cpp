// The part of render/ that is linked into the program: it loads the rest on first use.
#include "engine/io/shared_module.h"
#include "render/module.h"

namespace taskwheel::render {
namespace {

const Module& loaded_module() {
  static const void* const loaded = io::load_shared_module(TASKWHEEL_RENDER_MODULE, "taskwheel_render_module");
  return *static_cast<const Module*>(loaded);
}

}  // namespace

std::unique_ptr<html::Renderer> create_renderer(html::ResourceReader read_resource, html::LimitCheck check_limits) {
  return loaded_module().create_renderer(std::move(read_resource), std::move(check_limits));
}

std::unique_ptr<Window> open_window(const std::string& title, html::Size size) {
  return loaded_module().open_window(title, size);
}

std::string to_png(const html::Picture& picture) { return loaded_module().encode_png(picture); }

}  // namespace taskwheel::render
