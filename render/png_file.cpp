#include <png.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "render/implementation.h"

namespace taskwheel::render {
namespace {

/// libpng is called directly because SDL2_image cannot be asked to favour speed over size.
std::string encode_png(const html::Picture& picture) {
  std::vector<std::uint8_t> samples;
  samples.reserve(picture.pixels.size() * 3);
  for (const std::uint32_t pixel : picture.pixels) {
    for (const int shift : {16, 8, 0}) samples.push_back(pixel >> shift);
  }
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

/// Leaves the cause of a failure in errno.
bool write_file(const std::string& path, const std::string& bytes) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (!file) return false;
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  return std::fclose(file) == 0 && written;
}

}  // namespace

void write_png_file(const html::Picture& picture, const std::string& path) {
  const std::string bytes = encode_png(picture);
  // A file is replaced in one step. A device, a pipe or a link has to be written through.
  std::error_code ignored;
  const auto status = std::filesystem::symlink_status(path, ignored);
  const bool replaces = !exists(status) || is_regular_file(status);
  const std::string target = replaces ? path + "." + std::to_string(getpid()) + ".tmp" : path;
  if (write_file(target, bytes) && (!replaces || std::rename(target.c_str(), path.c_str()) == 0)) return;

  const int cause = errno;
  if (replaces) std::filesystem::remove(target, ignored);
  throw std::system_error(cause, std::generic_category(), "cannot write " + path);
}

}  // namespace taskwheel::render
