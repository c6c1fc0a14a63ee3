#include <SDL_surface.h>
#include <png.h>

#include <stdexcept>

#include "render/implementation.h"

namespace taskwheel::render {

/// libpng is called directly because SDL2_image cannot be asked to favour speed over size.
std::string encode_png(const html::Picture& picture) {
  std::vector<std::uint8_t> samples(picture.pixels.size() * 3);
  SDL_ConvertPixels(picture.size.width, picture.size.height, SDL_PIXELFORMAT_XRGB8888, picture.pixels.data(),
                    picture.size.width * 4, SDL_PIXELFORMAT_RGB24, samples.data(), picture.size.width * 3);
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(picture.size.width),
                  .height = static_cast<png_uint_32>(picture.size.height),
                  .format = PNG_FORMAT_RGB,
                  .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, samples.data(), 0, nullptr)) {
    throw std::runtime_error(std::string("cannot encode the picture: ") + image.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace taskwheel::render
