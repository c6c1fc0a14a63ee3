// What the next bytes mean in each encoding. The standard's decoders take one byte at a time and put some back after
// an error; these look at a whole sequence, and say how many of its bytes are used up.
#pragma once

#include "engine/io/encodings/tables.h"

namespace taskwheel::io {

struct Sequence {
  enum class Kind : std::uint8_t {
    Character,
    Silent,   ///< It gives no text, as with an escape sequence.
    Error,    ///< It is not text.
    CutShort  ///< The bytes end inside it. If no more come, it is an error of this size.
  };

  Kind kind;
  std::size_t size;
  char32_t code = 0;
  char32_t accent = 0;  ///< Four sequences of Big5 have a second character.
};

/// Reads the sequences of one stream, in order.
class SequenceReader {
 public:
  explicit SequenceReader(const Encoding& encoding) : encoding_(encoding) {}

  /// How many bytes at the start are the same in UTF-8. These need not be read.
  [[nodiscard]] std::size_t count_unchanged(std::string_view bytes) const;
  /// `bytes` is not empty, and starts with none that are unchanged.
  Sequence read(std::string_view bytes);

 private:
  enum class CharacterSet : std::uint8_t { Ascii, Roman, Katakana, Jis0208 };

  Sequence read_iso_2022_jp(std::string_view bytes);
  Sequence read_escape(std::string_view bytes);

  Encoding encoding_;
  CharacterSet character_set_ = CharacterSet::Ascii;  ///< What the last escape sequence of ISO-2022-JP chose.
  bool is_after_escape_ = false;
  bool has_given_replacement_ = false;
};

}  // namespace taskwheel::io
