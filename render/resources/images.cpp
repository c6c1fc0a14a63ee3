#include "render/resources/images.h"

#include <SDL_image.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>

namespace taskwheel::render {
namespace {

constexpr int kMaxScaledSide = 4096;

/// A small file can describe gigabytes of pixels. SDL2_image has no limit, but gives up when it gets no memory.
void limit_surfaces() {
  static constexpr std::size_t kLargestBlock = std::size_t{256} << 20U;
  SDL_SetMemoryFunctions([](std::size_t size) { return size > kLargestBlock ? nullptr : std::malloc(size); },
                         &std::calloc, &std::realloc, &std::free);
}

Surface decode_image(const std::string& bytes) {
  // SDL2_image starts each decoder on first use, with no lock of its own.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  static std::once_flag is_limited;
  std::call_once(is_limited, &limit_surfaces);
  const Surface decoded(IMG_Load_RW(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), SDL_TRUE));
  if (!decoded || decoded->w == 0 || decoded->h == 0) return nullptr;
  return Surface(SDL_ConvertSurfaceFormat(decoded.get(), SDL_PIXELFORMAT_ARGB8888, 0));
}

/// Linear filtering skips pixels when it shrinks by more than half, so large reductions go in steps.
Surface scale_surface(SDL_Surface& source, html::Size size) {
  const html::Size step{std::max(size.width, source.w / 2), std::max(size.height, source.h / 2)};
  Surface scaled(SDL_CreateRGBSurfaceWithFormat(0, step.width, step.height, 32, SDL_PIXELFORMAT_ARGB8888));
  if (!scaled || SDL_SoftStretchLinear(&source, nullptr, scaled.get(), nullptr) != 0) return nullptr;
  return step == size ? std::move(scaled) : scale_surface(*scaled, size);
}

}  // namespace

const SDL_Surface& Image::scaled_toward(html::Size size) {
  if (size == this->size() || std::max(size.width, size.height) > kMaxScaledSide) return *original_;
  if (!scaled_ || size != html::Size{scaled_->w, scaled_->h}) scaled_ = scale_surface(*original_, size);
  return scaled_ ? *scaled_ : *original_;
}

std::optional<html::Size> measure_image(std::string_view bytes) {
  const Surface pixels = decode_image(std::string(bytes));
  return pixels ? std::optional(html::Size{pixels->w, pixels->h}) : std::nullopt;
}

Image* ImageCache::find(const ImageUrl& url) {
  const auto [entry, is_new] = images_.try_emplace({url.base_url, url.url});
  std::optional<Image>& image = entry->second;
  if (is_new && !url.url.empty()) {
    if (Surface pixels = decode_image(read_resource_(url.url, url.base_url).value_or("")))
      image.emplace(std::move(pixels));
  }
  return image ? &*image : nullptr;
}

}  // namespace taskwheel::render
