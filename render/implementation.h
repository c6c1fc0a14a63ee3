// What the functions of render.h do once the module is loaded.
#pragma once

#include "render/render.h"

namespace taskwheel::render {

std::unique_ptr<html::Renderer> create_page_renderer(html::ResourceReader read_resource);
void write_png_file(const html::Picture& picture, const std::string& path);
std::unique_ptr<Window> open_sdl_window(const std::string& title, html::Size viewport);

}  // namespace taskwheel::render
