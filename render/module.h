// The one symbol that the rendering module exports.
#pragma once

#include "render/render.h"

namespace taskwheel::render {

/// The module's implementations of the functions in render.h.
struct Module {
  decltype(&render::create_renderer) create_renderer;
  std::string (*encode_png)(const html::Picture& picture);
  decltype(&render::open_window) open_window;
};

extern "C" [[gnu::visibility("default")]] const Module taskwheel_render_module;

}  // namespace taskwheel::render
