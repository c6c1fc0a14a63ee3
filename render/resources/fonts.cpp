#include "render/resources/fonts.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>
#include <cmath>
#include <mutex>
#include <stdexcept>

namespace taskwheel::render {
namespace {

using Pattern = Owned<FcPattern, FcPatternDestroy>;

/// Long text is cut into runs of about this many bytes, so that only its visible part is rasterised.
constexpr std::size_t kMaxRunLength = 128;
constexpr std::size_t kMaxShapedTexts = 1 << 14;
/// About a viewport full of text.
constexpr std::size_t kMaxMaskBytes = 2 << 20;

/// SDL2_ttf has one FreeType library for the process, which lets one thread at a time open or close a face.
std::mutex freetype_mutex;

void close_font(TTF_Font* font) {
  const std::scoped_lock lock(freetype_mutex);
  TTF_CloseFont(font);
  TTF_Quit();
}

/// Given a file, SDL2_ttf would make several system calls for each of FreeType's many small reads.
boost::interprocess::mapped_region map_font_file(const char* path) try {
  using boost::interprocess::read_only;
  return {boost::interprocess::file_mapping(path, read_only), read_only};
} catch (const boost::interprocess::interprocess_exception& error) {
  throw std::runtime_error(std::string("cannot open the font ") + path + ": " + error.what());
}

Owned<TTF_Font, close_font> open_font(const char* path, const boost::interprocess::mapped_region& file, int index,
                                      int size) {
  const std::scoped_lock lock(freetype_mutex);
  if (TTF_Init() != 0) throw std::runtime_error(std::string("cannot start SDL2_ttf: ") + TTF_GetError());
  SDL_RWops* bytes = SDL_RWFromConstMem(file.get_address(), static_cast<int>(file.get_size()));
  if (TTF_Font* font = TTF_OpenFontIndexRW(bytes, SDL_TRUE, size, index)) return Owned<TTF_Font, close_font>(font);
  const std::string cause = TTF_GetError();
  TTF_Quit();
  throw std::runtime_error(std::string("cannot open the font ") + path + ": " + cause);
}

/// SDL2_ttf measures as far as the ink reaches, and rounds down. A space at the end makes that the
/// advance, and measuring two copies allows rounding to the nearest pixel.
int advance_of(TTF_Font* font, const std::string& text) {
  int with_spaces = 0;
  int spaces = 0;
  TTF_SizeUTF8(font, (text + " " + text + " ").c_str(), &with_spaces, nullptr);
  TTF_SizeUTF8(font, "  ", &spaces, nullptr);
  return std::max(with_spaces - spaces + 1, 0) / 2;
}

FcConfig* font_config() {
  static const Owned<FcConfig, FcConfigDestroy> config(FcInitLoadConfigAndFonts());
  return config.get();
}

const FcChar8* as_fc_string(const char* text) { return reinterpret_cast<const FcChar8*>(text); }

int pattern_integer(const FcPattern* pattern, const char* property) {
  int value = 0;
  FcPatternGetInteger(pattern, property, 0, &value);
  return value;
}

Pattern make_font_request(const std::string& family_list, bool bold, bool italic) {
  Pattern request(FcPatternCreate());
  for (const auto family : split(family_list, ",")) {
    const std::string name(family == "ui-monospace" ? "monospace" : unquote(family));
    FcPatternAddString(request.get(), FC_FAMILY, as_fc_string(name.c_str()));
  }
  FcPatternAddInteger(request.get(), FC_WEIGHT, bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
  FcPatternAddInteger(request.get(), FC_SLANT, italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
  FcPatternAddBool(request.get(), FC_OUTLINE, FcTrue);
  // Left unset, the locale would choose the font, and with it the layout.
  FcPatternAddString(request.get(), FC_LANG, as_fc_string("en"));
  FcConfigSubstitute(font_config(), request.get(), FcMatchPattern);
  FcDefaultSubstitute(request.get());
  return request;
}

}  // namespace

/// One font file, opened on first use and resized as needed.
class Face {
 public:
  Face(FcPattern* description, bool bold, bool italic) : description_(description) {
    FcPatternGetCharSet(description, FC_CHARSET, 0, &characters_);
    if (bold && pattern_integer(description, FC_WEIGHT) < FC_WEIGHT_DEMIBOLD) synthetic_style_ |= TTF_STYLE_BOLD;
    if (italic && pattern_integer(description, FC_SLANT) == FC_SLANT_ROMAN) synthetic_style_ |= TTF_STYLE_ITALIC;
  }

  [[nodiscard]] bool covers(char32_t character) const { return FcCharSetHasChar(characters_, character); }

  TTF_Font* at_size(int size) {
    if (!font_) {
      FcChar8* path = nullptr;
      FcPatternGetString(description_, FC_FILE, 0, &path);
      file_ = map_font_file(reinterpret_cast<const char*>(path));
      font_ = open_font(reinterpret_cast<const char*>(path), file_, pattern_integer(description_, FC_INDEX), size);
      TTF_SetFontStyle(font_.get(), synthetic_style_);
      TTF_SetFontHinting(font_.get(), TTF_HINTING_LIGHT_SUBPIXEL);
    } else if (size != size_) {
      TTF_SetFontSize(font_.get(), size);
    }
    size_ = size;
    return font_.get();
  }

 private:
  FcPattern* description_;
  FcCharSet* characters_ = nullptr;
  int synthetic_style_ = TTF_STYLE_NORMAL;
  boost::interprocess::mapped_region file_;
  Owned<TTF_Font, close_font> font_;
  int size_ = 0;
};

/// The installed faces in the order that they suit a `font-family`, weight and slant.
class FontFamily {
 public:
  FontFamily(const std::string& family_list, bool bold, bool italic) {
    FcResult result{};
    matches_.reset(
        FcFontSort(font_config(), make_font_request(family_list, bold, italic).get(), FcFalse, nullptr, &result));
    for (int i = 0; matches_ && i < matches_->nfont; ++i) {
      // Bitmap fonts, colour emoji among them, cannot be had at any size that a page asks for.
      FcBool is_outline = FcFalse;
      FcPatternGetBool(matches_->fonts[i], FC_OUTLINE, 0, &is_outline);
      if (is_outline) faces_.emplace_back(matches_->fonts[i], bold, italic);
    }
    if (faces_.empty()) throw std::runtime_error("no font is installed; try the package fonts-dejavu-core");
  }

  Face& primary_face() { return faces_.front(); }

  Face& face_for(char32_t character) {
    const auto face = std::ranges::find_if(faces_, [&](const Face& face) { return face.covers(character); });
    return face == faces_.end() ? primary_face() : *face;
  }

 private:
  Owned<FcFontSet, FcFontSetDestroy> matches_;
  std::vector<Face> faces_;
};

Font::Font(FontFamily& family, int size) : family_(family), size_(size) {
  // SDL2_ttf rounds both upwards, and browsers to the nearest pixel.
  constexpr int kLargeSize = 1000;
  const TTF_Font* font = family.primary_face().at_size(kLargeSize);
  const auto scale = [&](int metric) { return (metric * size + kLargeSize / 2) / kLargeSize; };
  metrics_ = {scale(TTF_FontAscent(font)), scale(-TTF_FontDescent(font))};
}

int Font::measure(const std::string& text) {
  const auto& runs = shape(text);
  return runs.empty() ? 0 : runs.back().x + runs.back().width;
}

std::vector<TextRun>& Font::shape(const std::string& text) {
  if (const auto found = shaped_.find(text); found != shaped_.end()) return found->second;
  if (shaped_.size() >= kMaxShapedTexts || mask_bytes_ >= kMaxMaskBytes) {
    shaped_.clear();
    mask_bytes_ = 0;
  }

  std::vector<TextRun> runs;
  for (std::size_t i = 0; i < text.size();) {
    FcChar32 character = 0;
    const int length = FcUtf8ToUcs4(as_fc_string(&text[i]), &character, static_cast<int>(text.size() - i));
    if (length > 0 && character >= ' ') {
      Face* face = &family_.face_for(character);
      if (runs.empty() || runs.back().face != face || runs.back().text.size() >= kMaxRunLength) runs.push_back({face});
      runs.back().text.append(text, i, length);
    }
    i += std::max(length, 1);
  }

  int x = 0;
  for (TextRun& run : runs) {
    TTF_Font* font = run.face->at_size(size_);
    run.width = advance_of(font, run.text);
    run.ascent = TTF_FontAscent(font);
    run.x = x;
    x += run.width;
  }
  return shaped_[text] = std::move(runs);
}

const SDL_Surface* Font::rasterize(TextRun& run) {
  if (run.mask) return run.mask.get();
  run.mask.reset(TTF_RenderUTF8_Blended(run.face->at_size(size_), run.text.c_str(), {255, 255, 255, 255}));
  if (run.mask) mask_bytes_ += static_cast<std::size_t>(run.mask->pitch) * run.mask->h;
  return run.mask.get();
}

FontLibrary::FontLibrary() = default;

FontLibrary::~FontLibrary() = default;

Font& FontLibrary::font_for(const InheritedStyle& style) {
  auto& family = families_[{style.font_family, style.bold, style.italic}];
  if (!family) family = std::make_unique<FontFamily>(style.font_family, style.bold, style.italic);
  const int size = std::max(1, static_cast<int>(std::lround(style.font_size)));
  return fonts_.try_emplace({family.get(), size}, *family, size).first->second;
}

}  // namespace taskwheel::render
