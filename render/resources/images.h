// Decodes images with SDL2_image, and keeps them.
#pragma once

#include <map>

#include "render/sdl.h"
#include "render/style/computed_style.h"

namespace taskwheel::render {

class Image {
 public:
  explicit Image(Surface pixels) : original_(std::move(pixels)) {}

  [[nodiscard]] html::Size size() const { return {original_->w, original_->h}; }
  /// The pixels smoothly scaled to `size`, or at their own size if that is too large. Valid until the next call.
  const SDL_Surface& scaled_toward(html::Size size);

 private:
  Surface original_;
  Surface scaled_;
};

/// Nothing if the bytes cannot be decoded.
std::optional<html::Size> measure_image(std::string_view bytes);

class ImageCache {
 public:
  explicit ImageCache(html::ResourceReader read_resource) : read_resource_(std::move(read_resource)) {}

  /// Null if the image cannot be read or decoded.
  Image* find(const ImageUrl& url);

 private:
  html::ResourceReader read_resource_;
  std::map<std::pair<std::string, std::string>, std::optional<Image>> images_;
};

}  // namespace taskwheel::render
