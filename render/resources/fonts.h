// Finds fonts with fontconfig, and measures and rasterises text with SDL2_ttf.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "render/sdl.h"
#include "render/style/computed_style.h"

namespace taskwheel::render {

class Face;
class FontFamily;

struct FontMetrics {
  int ascent = 0;
  int descent = 0;
};

/// A stretch of text that one face can draw.
struct TextRun {
  Face* face = nullptr;
  std::string text;
  int x = 0;
  int width = 0;
  int ascent = 0;
  Surface mask;  ///< Made by Font::rasterize.
};

/// A family at one size. Characters that the family lacks come from other installed fonts.
class Font {
 public:
  Font(FontFamily& family, int size);

  [[nodiscard]] const FontMetrics& metrics() const { return metrics_; }
  int measure(const std::string& text);
  /// Valid until this font is given other text.
  std::vector<TextRun>& shape(const std::string& text);
  /// Coverage in the alpha channel, with the baseline `run.ascent` rows down. Null if there is nothing to draw.
  const SDL_Surface* rasterize(TextRun& run);

 private:
  FontFamily& family_;
  int size_;
  FontMetrics metrics_;
  std::unordered_map<std::string, std::vector<TextRun>> shaped_;
  std::size_t mask_bytes_ = 0;
};

/// Touches no font, and not even fontconfig, until one is asked for.
class FontLibrary {
 public:
  FontLibrary();
  ~FontLibrary();

  /// Throws std::runtime_error if the machine has no usable font.
  Font& font_for(const InheritedStyle& style);

 private:
  std::map<std::tuple<std::string, bool, bool>, std::unique_ptr<FontFamily>> families_;
  std::map<std::pair<const FontFamily*, int>, Font> fonts_;
};

}  // namespace taskwheel::render
