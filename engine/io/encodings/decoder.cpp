#include "engine/io/encodings/decoder.h"

#include "engine/js/text.h"

namespace taskwheel::io {

Decoder::Decoder(std::string_view label, ErrorMode mode)
    : reader_(Encoding::for_label(label).value_or(Encoding())), mode_(mode) {}

std::string Decoder::decode(std::string_view bytes, bool more_follow) {
  if (!pending_.empty()) bytes = pending_.append(bytes);
  had_error_ = false;
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    if (const std::size_t size = reader_.count_unchanged(bytes); size > 0) {
      text.append(bytes.substr(0, size));
      bytes.remove_prefix(size);
      continue;
    }
    const Sequence sequence = reader_.read(bytes);
    if (sequence.kind == Sequence::Kind::CutShort && more_follow) break;
    bytes.remove_prefix(sequence.size);
    if (sequence.kind == Sequence::Kind::Character) {
      js::append_code_point(text, sequence.code);
      if (sequence.accent != 0) js::append_code_point(text, sequence.accent);
    } else if (sequence.kind != Sequence::Kind::Silent) {
      had_error_ = true;
      if (mode_ == ErrorMode::Fatal) bytes = {};
      text += "\uFFFD";
    }
  }
  pending_ = std::string(bytes);
  return text;
}

}  // namespace taskwheel::io
