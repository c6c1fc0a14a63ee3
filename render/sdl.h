// Ownership of the objects that SDL and the other C libraries hand out.
#pragma once

#include <SDL_surface.h>

#include <memory>

#include "html/rendering/renderer.h"

namespace taskwheel::render {

template <auto destroy>
struct Destroyer {
  void operator()(auto* object) const { destroy(object); }
};

template <typename T, auto destroy>
using Owned = std::unique_ptr<T, Destroyer<destroy>>;

using Surface = Owned<SDL_Surface, SDL_FreeSurface>;

/// A surface to read the picture's own pixels through. Null if SDL fails.
inline Surface view_as_surface(const html::Picture& picture) {
  const auto [width, height] = picture.size;
  auto* pixels = const_cast<std::uint32_t*>(picture.pixels.data());
  return Surface(SDL_CreateRGBSurfaceWithFormatFrom(pixels, width, height, 32, width * 4, SDL_PIXELFORMAT_XRGB8888));
}

/// For a surface in SDL_PIXELFORMAT_ARGB8888.
inline std::uint32_t pixel_at(const SDL_Surface& surface, int x, int y) {
  return static_cast<const std::uint32_t*>(surface.pixels)[static_cast<std::size_t>(y) * (surface.pitch / 4) + x];
}

}  // namespace taskwheel::render
