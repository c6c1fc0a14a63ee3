#include "render/module.h"

#include "render/implementation.h"

namespace taskwheel::render {

const Module taskwheel_render_module{create_page_renderer, encode_png, open_sdl_window};

}  // namespace taskwheel::render
