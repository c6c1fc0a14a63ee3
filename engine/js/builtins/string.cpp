// The String methods that Duktape lacks, and those that must know of our RegExp.
// https://tc39.es/ecma262/#sec-string-objects
#include <algorithm>
#include <cstring>

#include "engine/js/builtins/array_like.h"
#include "engine/js/builtins/installers.h"
#include "engine/js/builtins/locale_options.h"
#include "engine/js/builtins/regexp.h"
#include "engine/js/builtins/substitution.h"
#include "engine/js/builtins/unicode.h"
#include "engine/js/iteration.h"
#include "engine/js/text.h"

namespace taskwheel::js {
namespace {

Value this_string(const Call& call) { return to_string_value(call.realm(), coercible_this(call)); }

class StringIterator final : public Cell {
 public:
  static const Interface kInterface;

  explicit StringIterator(Value string) : string_(std::move(string)) {}

  Value next() {
    if (position_ == string_length(string_)) return make_iterator_result(realm(), {}, true);
    const Index start = position_;
    position_ += utf16_length(code_point_at(realm(), string_, start));
    return make_iterator_result(realm(), substring(realm(), string_, start, position_), false);
  }

 private:
  Value string_;
  Index position_ = 0;
};

const Interface StringIterator::kInterface{
    "String Iterator", &kIteratorInterface,
    [](InterfaceBuilder& iterator) { iterator.method<&StringIterator::next>("next"); }, Interface::Style::Prototype};

Value string_iterate(const Call& call) { return call.realm().make<StringIterator>(this_string(call)).value(); }

Value string_at(const Call& call) {
  const Value string = this_string(call);
  const Index index = to_element_index(call.realm(), call[0], string_length(string));
  return index < 0 ? Value() : substring(call.realm(), string, index, index + 1);
}

/// As `bytes.find`, which unlike `memmem` can take time in proportion to the product of the two lengths.
std::size_t find_bytes(std::string_view bytes, std::string_view wanted, std::size_t from) {
  if (from > bytes.size()) return std::string_view::npos;
  const void* found = memmem(bytes.data() + from, bytes.size() - from, wanted.data(), wanted.size());
  return found ? static_cast<const char*>(found) - bytes.data() : std::string_view::npos;
}

enum class Place : std::uint8_t { Start, End, Anywhere };

template <Place kPlace>
Value string_contains(const Call& call) {
  Realm& realm = call.realm();
  const Value string = this_string(call);
  if (is_regexp(realm, call[0])) throw_call_error(realm, "the first argument must not be a regular expression");
  const Value wanted = to_string_value(realm, call[0]);
  const Index length = string_length(string);
  const Index position =
      kPlace == Place::End && call[1].is_undefined() ? length : to_clamped_integer(realm, call[1], length);
  const std::size_t offset = byte_offset(realm, string, position);
  if (kPlace == Place::End) return bytes_of(string).substr(0, offset).ends_with(bytes_of(wanted));
  if (kPlace == Place::Start) return bytes_of(string).substr(offset).starts_with(bytes_of(wanted));
  return find_bytes(bytes_of(string), bytes_of(wanted), offset) != std::string_view::npos;
}

template <Place kPlace>
Value string_pad(const Call& call) {
  Realm& realm = call.realm();
  Value string = this_string(call);
  const Index missing = to_length(realm, call[0]) - string_length(string);
  if (missing <= 0) return string;
  const Value filler = call[1].is_undefined() ? make_string(realm, " ") : to_string_value(realm, call[1]);
  if (string_length(filler) == 0) return string;
  StringBuilder text(realm);
  if (kPlace == Place::End) text.append(string);
  text.append(bytes_of(filler), missing / string_length(filler));
  text.append(substring(realm, filler, 0, missing % string_length(filler)));
  if (kPlace == Place::Start) text.append(string);
  return text.value();
}

template <Place kPlace>
Value string_trim(const Call& call) {
  const Value string = this_string(call);
  const auto is_space = [&](Index at) { return is_in_ranges(kSpaceRanges, code_unit_at(call.realm(), string, at)); };
  Index start = 0;
  Index end = string_length(string);
  while (kPlace != Place::End && start < end && is_space(start)) ++start;
  while (kPlace != Place::Start && start < end && is_space(end - 1)) --end;
  return substring(call.realm(), string, start, end);
}

/// `trimLeft` and `trimRight` are the very functions that `trimStart` and `trimEnd` are.
template <Place kPlace>
Value one_sided_trim(Realm& realm) {
  struct Shared {
    Value function;
  };
  Value& function = realm.state<Shared>().function;
  if (function.is_undefined()) {
    function = make_function(realm, kPlace == Place::Start ? "trimStart" : "trimEnd", &string_trim<kPlace>);
  }
  return function;
}

Value string_is_well_formed(const Call& call) {
  return std::ranges::none_of(to_code_points(bytes_of(this_string(call))), is_surrogate);
}

Value string_to_well_formed(const Call& call) {
  return make_string(call.realm(), to_well_formed(bytes_of(this_string(call))));
}

/// Duktape's tables end at U+FFFF.
template <bool kToUpper>
Value string_convert_case(const Call& call) {
  Realm& realm = call.realm();
  Value string = this_string(call);
  if (!kToUpper && bytes_of(string).find("Σ") != std::string_view::npos) {
    std::u32string codes = to_code_points(bytes_of(string));
    lower_sigmas(codes);
    string = string_from_code_points(realm, codes);
  }
  push(realm, string);
  duk_unicode_case_convert_string(realm.thread(), kToUpper);
  Value converted = pop(realm);
  if (!may_have_surrogates(converted)) return converted;
  std::u32string codes = to_code_points(bytes_of(converted));
  for (char32_t& code : codes) code = utf16_length(code) == 1 ? code : (kToUpper ? to_upper_case : to_lower_case)(code);
  return string_from_code_points(realm, codes);
}

Value string_normalize(const Call& call) {
  const Value string = this_string(call);
  const std::string form = call[0].is_undefined() ? "NFC" : to_string(call.realm(), call[0]);
  if (form != "NFC" && form != "NFD" && form != "NFKC" && form != "NFKD") {
    throw_range_error(call.realm(), "The normalization form should be one of NFC, NFD, NFKC, NFKD");
  }
  return string_from_code_points(
      call.realm(),
      normalize(to_code_points(bytes_of(string)), {.composed = form.back() == 'C', .compatibility = form[2] == 'K'}));
}

Value string_locale_compare(const Call& call) {
  const Value string = this_string(call);
  const Value other = to_string_value(call.realm(), call[0]);
  const Dictionary options = read_locale_options(call.realm(), call[2], {"numeric", "sensitivity"});
  const bool numeric = options.get<bool>("numeric");
  const auto sensitivity = options.get<std::string>("sensitivity");
  return collate(to_code_points(bytes_of(string)), to_code_points(bytes_of(other)),
                 {.numeric = numeric,
                  .ignore_accents = sensitivity == "base" || sensitivity == "case",
                  .ignore_case = sensitivity == "base" || sensitivity == "accent"});
}

Value string_raw(const Call& call) {
  Realm& realm = call.realm();
  const ArrayLike literals(realm, to_object(realm, get(realm, to_object(realm, call[0]), "raw")));
  StringBuilder text(realm);
  for (Index index = 0, count = length_of_array_like(realm, literals.object()); index < count; ++index) {
    if (index > 0 && index < static_cast<Index>(call.size())) text.append(to_string_value(realm, call[index]));
    text.append(to_string_value(realm, literals.get(index)));
  }
  return text.value();
}

// The methods that a pattern object may take over.

/// What the first argument's `symbol` method gives, if it has one. It is passed `this` and `extra` more arguments.
std::optional<Value> delegate_to_pattern(const Call& call, Key symbol, std::size_t extra) {
  const Value arguments[] = {coercible_this(call), call[1]};
  const Value method = call[0].is_object() ? get_method(call.realm(), call[0], symbol) : Value();
  if (method.is_undefined()) return std::nullopt;
  return js::call(call.realm(), method, call[0], std::span<const Value>(arguments, 1 + extra));
}

void require_global_pattern(const Call& call) {
  Realm& realm = call.realm();
  coercible_this(call);
  if (is_regexp(realm, call[0]) && to_string(realm, get(realm, call[0], "flags")).find('g') == std::string::npos) {
    throw_call_error(realm, "the regular expression must have the g flag");
  }
}

Value match_with(const Call& call, Key symbol, const char* flags) {
  if (auto result = delegate_to_pattern(call, symbol, 0)) return *std::move(result);
  Realm& realm = call.realm();
  const Value string = this_string(call);
  return invoke(realm, regexp_create(realm, call[0], make_string(realm, flags)), symbol, {string});
}

Value string_match(const Call& call) { return match_with(call, symbols::kMatch, ""); }
Value string_search(const Call& call) { return match_with(call, symbols::kSearch, ""); }

Value string_match_all(const Call& call) {
  require_global_pattern(call);
  return match_with(call, symbols::kMatchAll, "g");
}

/// Where `wanted` occurs in `string` without overlapping, up to `limit` times. An empty one occurs everywhere.
std::vector<Index> find_occurrences(const Value& string, const Value& wanted, Index limit) {
  const std::string_view bytes = bytes_of(string);
  const auto starts_code_unit = [](char byte) { return !is_continuation_byte(byte); };
  std::vector<Index> positions;
  Index position = 0;
  for (std::size_t counted = 0, at = 0; std::ssize(positions) < limit;
       at += std::max<std::size_t>(bytes_of(wanted).size(), 1)) {
    at = find_bytes(bytes, bytes_of(wanted), at);
    if (at == std::string_view::npos) break;
    if (at < bytes.size() && !starts_code_unit(bytes[at])) continue;
    position += std::ranges::count_if(bytes.substr(counted, at - counted), starts_code_unit);
    counted = at;
    positions.push_back(position);
  }
  return positions;
}

Value replace_occurrences(const Call& call, Index limit) {
  if (auto result = delegate_to_pattern(call, symbols::kReplace, 1)) return *std::move(result);
  const Value string = this_string(call);
  const Value wanted = to_string_value(call.realm(), call[0]);
  Replacer replacer(call.realm(), string, call[1]);
  for (const Index position : find_occurrences(string, wanted, limit)) replacer.replace(position, {wanted});
  return replacer.finish();
}

Value string_replace(const Call& call) { return replace_occurrences(call, 1); }

Value string_replace_all(const Call& call) {
  require_global_pattern(call);
  return replace_occurrences(call, kMaxSafeInteger);
}

Value string_split(const Call& call) {
  if (auto result = delegate_to_pattern(call, symbols::kSplit, 1)) return *std::move(result);
  Realm& realm = call.realm();
  const Value string = this_string(call);
  const Index limit = call[1].is_undefined() ? UINT32_MAX : to_uint32(realm, call[1]);
  const Value separator = to_string_value(realm, call[0]);
  const Index length = string_length(string);
  std::vector<Value> parts;
  if (call[0].is_undefined()) {
    if (limit > 0) parts.push_back(string);
  } else if (string_length(separator) == 0) {
    for (Index at = 0; at < std::min(length, limit); ++at) parts.push_back(substring(realm, string, at, at + 1));
  } else {
    Index start = 0;
    for (const Index end : find_occurrences(string, separator, limit)) {
      parts.push_back(substring(realm, string, std::exchange(start, end + string_length(separator)), end));
    }
    if (std::ssize(parts) < limit) parts.push_back(substring(realm, string, start, length));
  }
  return make_array(realm, parts);
}

}  // namespace

void install_string(Realm& realm) {
  extend_intrinsic(realm, DUK_BIDX_STRING_CONSTRUCTOR).native("raw", &string_raw, 1);
  ObjectBuilder prototype = extend_intrinsic(realm, DUK_BIDX_STRING_PROTOTYPE);
  prototype.native("at", &string_at, 1)
      .native("endsWith", &string_contains<Place::End>, 1)
      .native("includes", &string_contains<Place::Anywhere>, 1)
      .native("isWellFormed", &string_is_well_formed, 0)
      .native("localeCompare", &string_locale_compare, 1)
      .native("match", &string_match, 1)
      .native("matchAll", &string_match_all, 1)
      .native("normalize", &string_normalize, 0)
      .native("padEnd", &string_pad<Place::End>, 1)
      .native("padStart", &string_pad<Place::Start>, 1)
      .native("replace", &string_replace, 2)
      .native("replaceAll", &string_replace_all, 2)
      .native("search", &string_search, 1)
      .native("split", &string_split, 2)
      .native("startsWith", &string_contains<Place::Start>, 1)
      .native("toLocaleLowerCase", &string_convert_case<false>, 0)
      .native("toLocaleUpperCase", &string_convert_case<true>, 0)
      .native("toLowerCase", &string_convert_case<false>, 0)
      .native("toUpperCase", &string_convert_case<true>, 0)
      .native("toWellFormed", &string_to_well_formed, 0)
      .native("trim", &string_trim<Place::Anywhere>, 0)
      .native(symbols::kIterator, &string_iterate, 0);
  for (const char* name : {"trimStart", "trimLeft"}) {
    define_lazy_property(realm, prototype.object(), name, &one_sided_trim<Place::Start>);
  }
  for (const char* name : {"trimEnd", "trimRight"}) {
    define_lazy_property(realm, prototype.object(), name, &one_sided_trim<Place::End>);
  }
}

}  // namespace taskwheel::js
