#include "engine/js/builtins/regexp_matcher.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "engine/js/builtins/regexp_backtracker.h"
#include "engine/js/builtins/regexp_pcre2_program.h"
#include "engine/js/builtins/unicode.h"
#include "engine/js/text.h"

namespace taskwheel::js {
namespace {

/// A parser that matches what remains of its input spends most of its time here. Copying by way of a small block lets
/// the compiler use vector instructions.
template <typename Unit>
std::u32string widen_units(std::basic_string_view<Unit> units) {
  std::u32string characters(units.size(), U'\0');
  char32_t* next = characters.data();
  for (std::array<std::make_unsigned_t<Unit>, 16> block; units.size() >= block.size();
       units.remove_prefix(block.size())) {
    std::memcpy(block.data(), units.data(), sizeof block);
    next = std::copy(block.begin(), block.end(), next);
  }
  std::ranges::copy(units, next);
  return characters;
}

}  // namespace

Subject::Subject(std::string_view text, bool by_code_point) : is_all_ascii_(is_ascii(text)) {
  if (is_all_ascii_) {
    characters_ = widen_units(text);
  } else if (by_code_point) {
    characters_ = to_code_points(text);
    code_units_.push_back(0);
    for (const char32_t code : characters_) code_units_.push_back(code_units_.back() + utf16_length(code));
  } else {
    characters_ = widen_units<char16_t>(to_utf16(text));
  }
}

std::size_t Subject::character_at(std::size_t code_unit) const {
  return code_units_.empty() ? code_unit : std::ranges::upper_bound(code_units_, code_unit) - code_units_.begin() - 1;
}

std::size_t Subject::code_unit_at(std::size_t character) const {
  return code_units_.empty() ? character : code_units_[character];
}

Matcher::Matcher(Pattern pattern) : pattern_(std::move(pattern)) {}

Matcher::~Matcher() = default;

CaptureSpans Matcher::match(const Subject& subject, std::size_t start, Poll poll) {
  CaptureSpans captures = match_characters(subject, subject.character_at(start), poll);
  for (auto& span : captures) {
    if (span) span = {subject.code_unit_at(span->start), subject.code_unit_at(span->end)};
  }
  return captures;
}

CaptureSpans Matcher::match_characters(const Subject& subject, std::size_t start, Poll poll) {
  if (!pcre2_program_) pcre2_program_ = Pcre2Program::compile(pattern_);
  if (const auto& program = *pcre2_program_; program && program->suits(subject)) {
    // Our own matcher is slower, but can be interrupted anywhere.
    if (auto captures = program->match(subject.characters(), start, poll)) return *std::move(captures);
  }
  if (!backtracker_) backtracker_ = std::make_unique<Backtracker>(pattern_);
  return backtracker_->match(subject.characters(), start, poll);
}

}  // namespace taskwheel::js
