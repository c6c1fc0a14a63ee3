#include "engine/js/builtins/regexp.h"

#include <algorithm>
#include <deque>
#include <map>

#include "engine/js/builtins/installers.h"
#include "engine/js/builtins/regexp_matcher.h"
#include "engine/js/builtins/substitution.h"
#include "engine/js/builtins/unicode.h"
#include "engine/js/iteration.h"
#include "engine/js/objects.h"
#include "engine/js/watchdog.h"
#include "engine/loop/event_loop.h"

namespace taskwheel::js {
namespace {

struct RegExp final : Cell {
  static const Interface kInterface;

  [[nodiscard]] RegExpFlags flags() const { return matcher->pattern().flags; }

  RegExpSource source;
  std::shared_ptr<Matcher> matcher;
};

class RegExpState {
 public:
  explicit RegExpState(Realm& realm) : realm_(realm) {}

  std::shared_ptr<Matcher> matcher_for(const RegExpSource& source) {
    constexpr std::size_t kMaxPatterns = 1024;
    const std::pair key(source.pattern.header(), source.flags.header());
    if (const auto found = matchers_.find(key); found != matchers_.end()) return found->second.matcher;
    if (matchers_.size() == kMaxPatterns) matchers_.clear();
    try {
      const RegExpFlags flags = RegExpFlags::parse(bytes_of(source.flags));
      auto matcher = std::make_shared<Matcher>(Pattern::parse(bytes_of(source.pattern), flags));
      matchers_[key] = {source, matcher};
      return matcher;
    } catch (const RegExpError& error) {
      throw_error(realm_, ErrorType::SyntaxError, "Invalid regular expression: " + explain(source, error));
    }
  }

  CaptureSpans match(const RegExp& regexp, const Value& string, Index start) {
    const loop::Meter::Operation metered(realm_.loop().meter(), loop::Runaway::Kind::RegExp);
    try {
      CaptureSpans captures = regexp.matcher->match(subject_for(string, regexp.flags().unicode), start,
                                                    [&](std::int64_t steps) { return realm_.watchdog().poll(steps); });
      if (!captures.empty()) {
        last_string = string;
        last_captures = captures;
      }
      return captures;
    } catch (const RegExpError& error) {
      throw_range_error(realm_, "Cannot run regular expression " + explain(regexp.source, error));
    }
  }

  Value builtin_exec;
  // The last match, for `RegExp.$1` and its kin.
  Value last_string;
  CaptureSpans last_captures;

 private:
  struct CachedMatcher {
    RegExpSource source;  ///< Keeps the key's strings alive.
    std::shared_ptr<Matcher> matcher;
  };

  struct CachedSubject {
    Value string;
    bool by_code_point;
    Subject subject;
  };

  [[nodiscard]] std::string explain(const RegExpSource& source, const RegExpError& error) const {
    return to_string(realm_, regexp_text(realm_, source)) + ": " + error.message;
  }

  /// A long text stays converted while a loop matches both it and the pieces taken from it.
  const Subject& subject_for(const Value& string, bool by_code_point) {
    constexpr Index kLongText = 256;
    constexpr std::size_t kKeptLongTexts = 4;
    const bool is_long = string_length(string) >= kLongText;
    auto& cache = is_long ? long_subjects_ : short_subjects_;
    for (const CachedSubject& each : cache) {
      if (each.string == string && each.by_code_point == by_code_point) return each.subject;
    }
    if (cache.size() == (is_long ? kKeptLongTexts : 1)) cache.pop_back();
    cache.push_front({string, by_code_point, Subject(bytes_of(string), by_code_point)});
    return cache.front().subject;
  }

  Realm& realm_;
  std::map<std::pair<HeapHeader*, HeapHeader*>, CachedMatcher> matchers_;
  std::deque<CachedSubject> long_subjects_;
  std::deque<CachedSubject> short_subjects_;
};

Value last_index_key(Realm& realm) { return value_of(realm, DUK_HTHREAD_STRING_LAST_INDEX(realm.thread())); }
Value get_last_index(Realm& realm, const Value& regexp) { return get(realm, regexp, last_index_key(realm)); }
void set_last_index(Realm& realm, const Value& regexp, const Value& index) {
  set(realm, regexp, last_index_key(realm), index);
}

/// https://tc39.es/ecma262/#sec-regexpinitialize
void initialize_regexp(RegExp& regexp, const Value& pattern, const Value& flags) {
  Realm& realm = regexp.realm();
  const auto text = [&](const Value& value) {
    return value.is_undefined() ? make_string(realm, "") : to_string_value(realm, value);
  };
  RegExpSource source{text(pattern), text(flags)};
  regexp.matcher = realm.state<RegExpState>().matcher_for(source);
  regexp.source = std::move(source);
}

Value make_regexp(Realm& realm, const Value& prototype, const Value& pattern, const Value& flags) {
  Value object = make_object(realm, prototype);
  DUK_HOBJECT_SET_CLASS_NUMBER(object_of(object), DUK_HOBJECT_CLASS_REGEXP);
  initialize_regexp(*realm.attach<RegExp>(object), pattern, flags);
  define_property(realm, object, last_index_key(realm), 0, kWritable);
  return object;
}

Value construct_regexp(const Call& call) {
  Realm& realm = call.realm();
  Value pattern = call[0];
  Value flags = call[1];
  const bool is_like_regexp = is_regexp(realm, pattern);
  if (call.new_target().is_undefined() && is_like_regexp && flags.is_undefined() &&
      get(realm, pattern, "constructor") == call.callee()) {
    return pattern;
  }
  if (const RegExpSource* source = regexp_source(call[0]); source || is_like_regexp) {
    pattern = source ? source->pattern : get(realm, call[0], "source");
    if (flags.is_undefined()) flags = source ? source->flags : get(realm, call[0], "flags");
  }
  return make_regexp(realm, prototype_for_instance(call, realm.prototype_of(RegExp::kInterface)), pattern, flags);
}

Value regexp_compile(const Call& call) {
  auto& regexp = this_cell<RegExp>(call);
  const RegExpSource* other = regexp_source(call[0]);
  if (other && !call[1].is_undefined()) throw_call_error(call.realm(), "flags cannot be given with a RegExp");
  initialize_regexp(regexp, other ? other->pattern : call[0], other ? other->flags : call[1]);
  set_last_index(call.realm(), call.this_value(), 0);
  return call.this_value();
}

// Matching.

Value captured_text(Realm& realm, const Value& string, const std::optional<CaptureSpan>& span) {
  return span ? substring(realm, string, static_cast<Index>(span->start), static_cast<Index>(span->end)) : Value();
}

/// The result of one RegExpExec. Ours stays as spans unless an array is asked for; a script's own `exec` gives
/// an object, whose properties are read when they are needed.
class MatchResult {
 public:
  MatchResult(Realm& realm, Value object) : realm_(&realm), object_(std::move(object)) {}
  MatchResult(const RegExp& regexp, Value string, CaptureSpans spans)
      : realm_(&regexp.realm()), matcher_(regexp.matcher), string_(std::move(string)), spans_(std::move(spans)) {}

  explicit operator bool() const { return object_.is_object() || !spans_.empty(); }

  /// Including the whole match.
  [[nodiscard]] Index capture_count() const {
    return matcher_ ? std::ssize(spans_) : std::max<Index>(length_of_array_like(*realm_, object_), 1);
  }
  [[nodiscard]] Value capture(Index number) const {
    return matcher_ ? captured_text(*realm_, string_, spans_[number]) : get(*realm_, object_, number);
  }
  [[nodiscard]] Value matched_text() const { return to_string_value(*realm_, capture(0)); }
  [[nodiscard]] Value index() const {
    return matcher_ ? Value(spans_[0].value_or(CaptureSpan{}).start) : get(*realm_, object_, "index");
  }
  [[nodiscard]] Value groups() const {
    return matcher_ ? make_groups([&](Index number) { return capture(number); }) : get(*realm_, object_, "groups");
  }

  /// What `exec` returns.
  [[nodiscard]] Value value() const {
    if (!matcher_) return object_;
    if (spans_.empty()) return nullptr;
    Realm& realm = *realm_;
    Value array = make_list([&](Index number) { return capture(number); });
    define_property(realm, array, "index", index());
    define_property(realm, array, "input", string_);
    define_property(realm, array, "groups", groups());
    if (matcher_->pattern().flags.has_indices) {
      const Value indices = make_list([&](Index number) {
        const auto& span = spans_[number];
        return span ? make_array(realm, {span->start, span->end}) : Value();
      });
      define_property(realm, indices, "groups", make_groups([&](Index number) { return get(realm, indices, number); }));
      define_property(realm, array, "indices", indices);
    }
    return array;
  }

 private:
  [[nodiscard]] Value make_list(FunctionRef<Value(Index)> value_for) const {
    std::vector<Value> values(spans_.size());
    for (Index number = 0; number < std::ssize(values); ++number) values[number] = value_for(number);
    return make_array(*realm_, values);
  }

  [[nodiscard]] Value make_groups(FunctionRef<Value(Index)> value_for) const {
    const Pattern& pattern = matcher_->pattern();
    if (!pattern.has_named_captures) return {};
    Value groups = make_object(*realm_, nullptr);
    for (Index number = 1; number < std::ssize(spans_); ++number) {
      if (const auto& name = pattern.capture_names[number]; !name.empty()) {
        define_property(*realm_, groups, string_from_code_points(*realm_, name), value_for(number));
      }
    }
    return groups;
  }

  Realm* realm_;
  Value object_;
  std::shared_ptr<Matcher> matcher_;
  Value string_;
  CaptureSpans spans_;
};

/// https://tc39.es/ecma262/#sec-regexpbuiltinexec
MatchResult regexp_builtin_exec(const RegExp& regexp, const Value& string) {
  Realm& realm = regexp.realm();
  const Index last_index = to_length(realm, get_last_index(realm, regexp.value()));
  const bool uses_last_index = regexp.flags().global || regexp.flags().sticky;
  const Index start = uses_last_index ? last_index : 0;
  CaptureSpans spans;
  if (start <= string_length(string)) spans = realm.state<RegExpState>().match(regexp, string, start);
  if (uses_last_index) set_last_index(realm, regexp.value(), spans.empty() ? 0 : spans[0].value_or(CaptureSpan{}).end);
  return {regexp, string, std::move(spans)};
}

/// https://tc39.es/ecma262/#sec-regexpexec
MatchResult regexp_exec(Realm& realm, const Value& object, const Value& string) {
  check_interrupt(realm);
  const Value exec = get(realm, object, "exec");
  if (is_callable(exec) && exec != realm.state<RegExpState>().builtin_exec) {
    Value result = call(realm, exec, object, {string});
    if (!result.is_object() && !result.is_null()) throw_type_error(realm, "exec returned neither an object nor null");
    return {realm, std::move(result)};
  }
  return regexp_builtin_exec(from_js<RegExp>(realm, object), string);
}

/// The `flags` property of something that acts as a RegExp.
struct FlagsText {
  FlagsText(Realm& realm, const Value& regexp) : text(to_string(realm, get(realm, regexp, "flags"))) {}

  [[nodiscard]] bool has(char letter) const { return text.find(letter) != std::string::npos; }
  [[nodiscard]] bool is_unicode() const { return has('u') || has('v'); }

  std::string text;
};

Index advance_string_index(Realm& realm, const Value& string, Index index, bool unicode) {
  return index + (unicode && index < string_length(string) ? utf16_length(code_point_at(realm, string, index)) : 1);
}

/// Keeps a global search from finding the same empty match for ever.
void step_past_empty_match(Realm& realm, const Value& regexp, const Value& string, const Value& matched, bool unicode) {
  if (string_length(matched) > 0) return;
  set_last_index(realm, regexp,
                 advance_string_index(realm, string, to_length(realm, get_last_index(realm, regexp)), unicode));
}

void for_each_global_match(Realm& realm, const Value& regexp, const Value& string, bool unicode,
                           FunctionRef<void(MatchResult&, const Value& matched)> visit) {
  set_last_index(realm, regexp, 0);
  while (MatchResult result = regexp_exec(realm, regexp, string)) {
    const Value matched = result.matched_text();
    visit(result, matched);
    step_past_empty_match(realm, regexp, string, matched, unicode);
  }
}

/// The `this` and first argument that most of the prototype's methods take.
struct RegExpCall {
  explicit RegExpCall(const Call& call)
      : realm(call.realm()), regexp(object_this(call)), string(to_string_value(realm, call[0])) {}

  [[nodiscard]] MatchResult exec() const { return regexp_exec(realm, regexp, string); }
  [[nodiscard]] Value species() const {
    return species_constructor(realm, regexp, realm.constructor_of(RegExp::kInterface));
  }

  Realm& realm;
  const Value& regexp;
  Value string;
};

Value regexp_prototype_exec(const Call& call) {
  const auto& regexp = this_cell<RegExp>(call);
  return regexp_builtin_exec(regexp, to_string_value(call.realm(), call[0])).value();
}

Value regexp_test(const Call& call) { return static_cast<bool>(RegExpCall(call).exec()); }

Value regexp_match(const Call& call) {
  const RegExpCall self(call);
  const FlagsText flags(self.realm, self.regexp);
  if (!flags.has('g')) return self.exec().value();
  std::vector<Value> matches;
  for_each_global_match(self.realm, self.regexp, self.string, flags.is_unicode(),
                        [&](MatchResult&, const Value& matched) { matches.push_back(matched); });
  return matches.empty() ? nullptr : make_array(self.realm, matches);
}

Value regexp_replace(const Call& call) {
  const RegExpCall self(call);
  Realm& realm = self.realm;
  Replacer replacer(realm, self.string, call[1]);
  std::vector<MatchResult> results;
  if (const FlagsText flags(realm, self.regexp); flags.has('g')) {
    for_each_global_match(realm, self.regexp, self.string, flags.is_unicode(),
                          [&](MatchResult& result, const Value&) { results.push_back(std::move(result)); });
  } else if (MatchResult result = self.exec()) {
    results.push_back(std::move(result));
  }
  for (const MatchResult& result : results) {
    const Index count = result.capture_count();
    std::vector<Value> captures{result.matched_text()};
    const Index position = to_clamped_integer(realm, result.index(), string_length(self.string));
    for (Index number = 1; number < count; ++number) {
      check_interrupt(realm);
      const Value capture = result.capture(number);
      captures.push_back(capture.is_undefined() ? capture : to_string_value(realm, capture));
    }
    replacer.replace(position, std::move(captures), result.groups());
  }
  return replacer.finish();
}

Value regexp_search(const Call& call) {
  const RegExpCall self(call);
  const Value previous = get_last_index(self.realm, self.regexp);
  if (!same_value(previous, 0)) set_last_index(self.realm, self.regexp, 0);
  const MatchResult result = self.exec();
  if (!same_value(get_last_index(self.realm, self.regexp), previous)) set_last_index(self.realm, self.regexp, previous);
  return result ? result.index() : -1;
}

/// Whether no script can see the attempts of a RegExp that `constructor` makes.
bool is_unobservable(Realm& realm, const Value& constructor) {
  if (constructor != realm.constructor_of(RegExp::kInterface)) return false;
  const auto exec = get_own_property(realm, realm.prototype_of(RegExp::kInterface), make_string(realm, "exec"));
  return exec && exec->value == realm.state<RegExpState>().builtin_exec;
}

Value regexp_split(const Call& call) {
  const RegExpCall self(call);
  Realm& realm = self.realm;
  const Value constructor = self.species();
  FlagsText flags(realm, self.regexp);
  // The standard tries a sticky copy at each position in turn. A global one finds the same place in one search.
  const bool searches = is_unobservable(realm, constructor);
  if (searches) std::erase(flags.text, 'y');
  if (const char letter = searches ? 'g' : 'y'; !flags.has(letter)) flags.text += letter;
  const Value splitter = construct(realm, constructor, {self.regexp, make_string(realm, flags.text)});
  const std::size_t limit = call[1].is_undefined() ? UINT32_MAX : to_uint32(realm, call[1]);
  const Index length = string_length(self.string);
  if (limit == 0 || (length == 0 && regexp_exec(realm, splitter, self.string))) return make_array(realm);

  std::vector<Value> parts;
  Index start = 0;
  for (Index at = 0; at < length && parts.size() < limit;) {
    set_last_index(realm, splitter, at);
    const MatchResult result = regexp_exec(realm, splitter, self.string);
    if (searches) at = result ? to_length(realm, result.index()) : length;
    const Index end =
        result && at < length ? to_clamped_integer(realm, get_last_index(realm, splitter), length) : start;
    if (end == start) {
      at = advance_string_index(realm, self.string, at, flags.is_unicode());
      continue;
    }
    parts.push_back(substring(realm, self.string, start, at));
    const Index count = parts.size() < limit ? result.capture_count() : 0;
    for (Index number = 1; number < count && parts.size() < limit; ++number) parts.push_back(result.capture(number));
    start = at = end;
  }
  if (parts.size() < limit) parts.push_back(substring(realm, self.string, start, length));
  return make_array(realm, parts);
}

class RegExpStringIterator final : public Cell {
 public:
  static const Interface kInterface;

  RegExpStringIterator(Value regexp, Value string, FlagsText flags)
      : regexp_(std::move(regexp)), string_(std::move(string)), flags_(std::move(flags)) {}

  Value next() {
    // An exception ends the iteration too.
    const Value regexp = std::exchange(regexp_, {});
    const MatchResult result =
        regexp.is_object() ? regexp_exec(realm(), regexp, string_) : MatchResult(realm(), nullptr);
    if (!result) return make_iterator_result(realm(), {}, true);
    if (flags_.has('g')) {
      step_past_empty_match(realm(), regexp, string_, result.matched_text(), flags_.is_unicode());
      regexp_ = regexp;
    }
    return make_iterator_result(realm(), result.value(), false);
  }

  void trace(Tracer& tracer) const override { tracer(regexp_); }

 private:
  Value regexp_;
  Value string_;
  FlagsText flags_;
};

const Interface RegExpStringIterator::kInterface{
    "RegExp String Iterator", &kIteratorInterface,
    [](InterfaceBuilder& iterator) { iterator.method<&RegExpStringIterator::next>("next"); },
    Interface::Style::Prototype};

Value regexp_match_all(const Call& call) {
  const RegExpCall self(call);
  Realm& realm = self.realm;
  const Value constructor = self.species();
  const FlagsText flags(realm, self.regexp);
  const Value copy = construct(realm, constructor, {self.regexp, make_string(realm, flags.text)});
  set_last_index(realm, copy, to_length(realm, get_last_index(realm, self.regexp)));
  return realm.make<RegExpStringIterator>(copy, self.string, flags).value();
}

// Attributes.

/// https://tc39.es/ecma262/#sec-escaperegexppattern
Value escape_pattern(Realm& realm, std::string_view pattern) {
  StringBuilder text(realm);
  if (pattern.empty()) text.append("(?:)");
  bool in_class = false;
  bool is_escaped = false;
  for (const char32_t code : to_code_points(pattern)) {
    const char* escape = code == '\n'     ? "n"
                         : code == '\r'   ? "r"
                         : code == 0x2028 ? "u2028"
                         : code == 0x2029 ? "u2029"
                                          : nullptr;
    if (!is_escaped && (escape || (code == '/' && !in_class))) text.append("\\");
    escape ? text.append(escape) : text.append_code_point(code);
    if (!is_escaped && (code == '[' || code == ']')) in_class = code == '[';
    is_escaped = !is_escaped && code == '\\';
  }
  return text.value();
}

Value make_literal_text(Realm& realm, const Value& pattern, const Value& flags) {
  StringBuilder text(realm);
  for (const std::string_view part : {{"/"}, bytes_of(pattern), std::string_view("/"), bytes_of(flags)})
    text.append(part);
  return text.value();
}

/// Null for RegExp.prototype itself.
const RegExp* this_regexp_or_prototype(const Call& call) {
  const bool is_prototype =
      !as<RegExp>(call.this_value()) && call.this_value() == call.realm().prototype_of(RegExp::kInterface);
  return is_prototype ? nullptr : &this_cell<RegExp>(call);
}

Value get_regexp_source(const Call& call) {
  const RegExp* regexp = this_regexp_or_prototype(call);
  return escape_pattern(call.realm(), regexp ? bytes_of(regexp->source.pattern) : "");
}

/// The datum is the flag's name.
Value get_regexp_flag(const Call& call) {
  const RegExp* regexp = this_regexp_or_prototype(call);
  if (!regexp) return {};
  return regexp->flags().*std::ranges::find(kRegExpFlags, std::string_view(call.datum()), &RegExpFlag::name)->member;
}

Value get_regexp_flags(const Call& call) {
  std::string letters;
  for (const RegExpFlag& flag : kRegExpFlags) {
    if (to_boolean(get(call.realm(), object_this(call), flag.name))) letters += flag.letter;
  }
  return make_string(call.realm(), letters);
}

Value regexp_to_string(const Call& call) {
  Realm& realm = call.realm();
  const Value pattern = to_string_value(realm, get(realm, object_this(call), "source"));
  return make_literal_text(realm, pattern, to_string_value(realm, get(realm, call.this_value(), "flags")));
}

/// The datum is the short name, such as "$1".
/// https://github.com/tc39/proposal-regexp-legacy-features
Value get_legacy_static(const Call& call) {
  Realm& realm = call.realm();
  const auto& state = realm.state<RegExpState>();
  const CaptureSpans& captures = state.last_captures;
  std::optional<CaptureSpan> span;
  if (!captures.empty()) {
    const CaptureSpan match = captures[0].value_or(CaptureSpan{});
    const auto length = static_cast<std::size_t>(string_length(state.last_string));
    switch (const char name = call.datum()[1]) {
      case '_': span = {0, length}; break;
      case '&': span = match; break;
      case '`': span = {0, match.start}; break;
      case '\'': span = {match.end, length}; break;
      case '+': span = captures.size() > 1 ? captures.back() : std::nullopt; break;
      default: span = name - '0' < std::ssize(captures) ? captures[name - '0'] : std::nullopt;
    }
  }
  return span ? captured_text(realm, state.last_string, span) : make_string(realm, "");
}

void define_legacy_statics(ObjectBuilder statics) {
  for (const char* name : {"$1", "$2", "$3", "$4", "$5", "$6", "$7", "$8", "$9"}) {
    statics.accessor(name, &get_legacy_static, nullptr, name);
  }
  for (const auto& [name, short_name] :
       {std::pair("input", "$_"), std::pair("lastMatch", "$&"), std::pair("lastParen", "$+"),
        std::pair("leftContext", "$`"), std::pair("rightContext", "$'")}) {
    statics.accessor(name, &get_legacy_static, nullptr, short_name)
        .accessor(short_name, &get_legacy_static, nullptr, short_name);
  }
}

void define_regexp(InterfaceBuilder& builder) {
  Realm& realm = builder.realm();
  make_constructible(realm, builder.constructor_object(), &construct_regexp, {.length = 2});
  delete_property(realm, builder.prototype(), symbols::kToStringTag);
  define_species(realm, builder.constructor_object());
  define_legacy_statics(builder.statics());
  Value& exec = realm.state<RegExpState>().builtin_exec =
      make_function(realm, "exec", &regexp_prototype_exec, {.length = 1});
  builder.property("exec", exec)
      .native("compile", &regexp_compile, 2)
      .native("test", &regexp_test, 1)
      .native("toString", &regexp_to_string, 0)
      .native(symbols::kMatch, &regexp_match, 1)
      .native(symbols::kMatchAll, &regexp_match_all, 1)
      .native(symbols::kReplace, &regexp_replace, 2)
      .native(symbols::kSearch, &regexp_search, 1)
      .native(symbols::kSplit, &regexp_split, 2)
      .accessor("flags", &get_regexp_flags, nullptr)
      .accessor("source", &get_regexp_source, nullptr);
  for (const RegExpFlag& flag : kRegExpFlags) builder.accessor(flag.name, &get_regexp_flag, nullptr, flag.name);
}

const Interface RegExp::kInterface{"RegExp", nullptr, &define_regexp, Interface::Style::BuiltIn};

}  // namespace

Value regexp_create(Realm& realm, const Value& pattern, const Value& flags) {
  return make_regexp(realm, realm.prototype_of(RegExp::kInterface), pattern, flags);
}

bool is_regexp(Realm& realm, const Value& value) {
  if (!value.is_object()) return false;
  const Value matcher = get(realm, value, symbols::kMatch);
  return matcher.is_undefined() ? as<RegExp>(value) != nullptr : to_boolean(matcher);
}

const RegExpSource* regexp_source(const Value& value) {
  const auto* regexp = as<RegExp>(value);
  return regexp ? &regexp->source : nullptr;
}

Value regexp_text(Realm& realm, const RegExpSource& source) {
  return make_literal_text(realm, escape_pattern(realm, bytes_of(source.pattern)), source.flags);
}

void install_regexp(Realm& realm) { realm.expose(RegExp::kInterface); }

}  // namespace taskwheel::js
