// What the functions of render.h do once the module is loaded.
#pragma once

#include "render/render.h"

namespace taskwheel::render {

std::unique_ptr<html::Renderer> create_page_renderer(html::ResourceReader read_resource, html::LimitCheck check_limits);
std::string encode_png(const html::Picture& picture);
std::unique_ptr<Window> open_sdl_window(const std::string& title, html::Size size);

}  // namespace taskwheel::render
