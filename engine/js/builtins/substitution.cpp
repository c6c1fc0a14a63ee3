#include "engine/js/builtins/substitution.h"

#include <algorithm>

namespace taskwheel::js {
namespace {

/// Takes the one or two digits that name a capture from the front of `text`. Gives 0 if they name none.
std::size_t take_capture_number(std::string_view& text, std::size_t capture_count) {
  const auto digit = [&](std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9' ? text[at] - '0' : -1;
  };
  if (digit(0) < 0) return 0;
  const bool takes_two = digit(1) >= 0 && digit(0) * 10 + digit(1) <= static_cast<Index>(capture_count);
  const std::size_t number = takes_two ? digit(0) * 10 + digit(1) : digit(0);
  if (number == 0 || number > capture_count) return 0;
  text.remove_prefix(takes_two ? 2 : 1);
  return number;
}

}  // namespace

Replacer::Replacer(Realm& realm, Value string, const Value& replacement)
    : realm_(realm),
      string_(std::move(string)),
      replacement_(is_callable(replacement) ? replacement : to_string_value(realm, replacement)),
      result_(realm) {}

void Replacer::replace(Index position, std::vector<Value> captures, const Value& named_captures) {
  const Index end = position + string_length(captures.front());
  StringBuilder discarded(realm_);
  StringBuilder& text = position >= copied_up_to_ ? result_ : discarded;
  if (position >= copied_up_to_) text.append(substring(realm_, string_, std::exchange(copied_up_to_, end), position));
  if (replacement_.is_string()) {
    return append_substitution(text, position, captures,
                               named_captures.is_undefined() ? named_captures : to_object(realm_, named_captures));
  }
  captures.insert(captures.end(), {position, string_});
  if (!named_captures.is_undefined()) captures.push_back(named_captures);
  text.append(to_string_value(realm_, call(realm_, replacement_, {}, captures)));
}

Value Replacer::finish() {
  result_.append(substring(realm_, string_, copied_up_to_, string_length(string_)));
  return result_.value();
}

void Replacer::append_substitution(StringBuilder& text, Index position, Arguments captures,
                                   const Value& named_captures) const {
  const auto append_capture = [&](const Value& capture) {
    if (!capture.is_undefined()) text.append(to_string_value(realm_, capture));
  };
  std::string_view rest = bytes_of(replacement_);
  const auto take = [&](char wanted) {
    const bool found = rest.starts_with(wanted);
    rest.remove_prefix(found ? 1 : 0);
    return found;
  };
  for (std::size_t dollar = 0; (dollar = rest.find('$')) != std::string_view::npos;) {
    check_interrupt(realm_);
    text.append(rest.substr(0, dollar));
    rest.remove_prefix(dollar + 1);
    if (take('&')) {
      text.append(captures[0]);
    } else if (take('`')) {
      text.append(substring(realm_, string_, 0, position));
    } else if (take('\'')) {
      text.append(substring(realm_, string_, position + string_length(captures[0]), string_length(string_)));
    } else if (const std::size_t number = take_capture_number(rest, captures.size() - 1)) {
      append_capture(captures[number]);
    } else if (named_captures.is_object() && rest.find('>') != std::string_view::npos && take('<')) {
      const std::string_view name = rest.substr(0, rest.find('>'));
      append_capture(get(realm_, named_captures, name));
      rest.remove_prefix(name.size() + 1);
    } else {
      take('$');
      text.append("$");
    }
  }
  text.append(rest);
}

}  // namespace taskwheel::js
