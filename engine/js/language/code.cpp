#include "engine/js/language/code.h"

#include "engine/js/builtins/regexp_pattern.h"
#include "engine/js/errors.h"
#include "engine/js/slots.h"
#include "engine/js/text.h"

namespace taskwheel::js {
namespace {

void set_flag(duk_hobject* object, duk_uint_t flag, bool is_set) {
  if (is_set) {
    DUK_HEAPHDR_SET_FLAG_BITS(&object->hdr, flag);
  } else {
    DUK_HEAPHDR_CLEAR_FLAG_BITS(&object->hdr, flag);
  }
}

void delete_known_key(duk_hthread* thread, duk_hobject* object, int key) {
  duk_hobject_delprop_raw(thread, object, thread->strs[key], DUK_DELPROP_FLAG_FORCE);
}

// Each name in Duktape's map of variables is copied to an environment whenever a call has made a closure.
void forget_register_names(duk_hthread* thread, duk_hobject* function) {
  duk_hobject* names = duk_hobject_get_varmap(thread, function);
  if (!names) return;
  for (duk_uint32_t index = 0; index < DUK_HOBJECT_GET_ENEXT(names); ++index) {
    duk_hstring* name = DUK_HOBJECT_E_GET_KEY(thread->heap, names, index);
    if (DUK_HSTRING_STARTS_WITH(name, lowering::kRegisterPrefix)) duk_hobject_delprop_raw(thread, names, name, 0);
  }
  duk_hobject_compact_props(thread, names);
  if (DUK_HOBJECT_GET_ENEXT(names) == 0) delete_known_key(thread, function, DUK_STRIDX_INT_VARMAP);
}

void check_pattern(const lowering::RegExpLiteral& literal) {
  try {
    Pattern::parse(literal.pattern, RegExpFlags::parse(literal.flags));
  } catch (const RegExpError& error) {
    throw lowering::SyntaxError(
        "Invalid regular expression: /" + literal.pattern + '/' + literal.flags + ": " + error.message, literal.offset);
  }
}

// East Asian characters and emoji take two columns of a terminal.
bool is_wide(char32_t c) {
  return (c >= 0x1100 && c < 0x1160) || (c >= 0x2E80 && c < 0xA4D0) || (c >= 0xAC00 && c < 0xD7A4) ||
         (c >= 0xF900 && c < 0xFB00) || (c >= 0xFF00 && c < 0xFF61) || c >= 0x1F300;
}

}  // namespace

Value SourceUnit::compile(lowering::Options options) {
  options.is_stack_exhausted = &hooks::is_native_stack_exhausted;
  goal_ = options.goal;
  std::optional<lowering::SyntaxError> error;
  try {
    program_ = lowering::lower(source_.text, options);
    for (const lowering::RegExpLiteral& literal : std::exchange(program_.regexps, {})) check_pattern(literal);
  } catch (const lowering::SyntaxError& thrown) {
    error = thrown;
  }
  if (error) throw_syntax_error(error->what(), error->offset());

  duk_hthread* thread = realm().thread();
  const std::string code = std::exchange(program_.code, {});
  duk_push_undefined(thread);  // The file's name.
  duk_js_compile(thread, reinterpret_cast<const duk_uint8_t*>(code.data()), code.size(), DUK_COMPILE_FUNCEXPR);
  Value top = pop(realm());
  std::size_t next_index = 0;
  adopt_function(object_of(top), next_index);
  return top;
}

// Duktape lists a function's inner functions in source order, so this visits them in the order of their infos.
void SourceUnit::adopt_function(duk_hobject* function_template, std::size_t& next_index) {
  using enum lowering::FunctionKind;
  duk_hthread* thread = realm().thread();
  const lowering::FunctionInfo& info = program_.functions[next_index++];
  realm().attach<FunctionCode>(value_of(realm(), function_template), *this, info, make_string(realm(), info.name));

  const bool is_ordinary = info.kind == Normal && !info.is_async && !info.is_generator;
  set_flag(function_template, DUK_HOBJECT_FLAG_CONSTRUCTABLE, is_ordinary || info.kind >= BaseConstructor);
  set_flag(function_template, DUK_HOBJECT_FLAG_STRICT, info.is_strict);
  set_flag(function_template, DUK_HOBJECT_FLAG_CREATEARGS, info.uses_arguments);
  set_flag(function_template, DUK_HOBJECT_FLAG_REST_PARAMETER, info.has_rest);
  set_flag(function_template, DUK_HOBJECT_FLAG_NEWENV, info.kind != TopLevel);
  set_flag(function_template, DUK_HOBJECT_FLAG_TAKES_PAGE_TIME, !is_builtin());
  if (!info.maps_arguments) delete_known_key(thread, function_template, DUK_STRIDX_INT_FORMALS);
  forget_register_names(thread, function_template);

  auto* compiled = reinterpret_cast<duk_hcompfunc*>(function_template);
  for (duk_hobject* inner : std::span(DUK_HCOMPFUNC_GET_FUNCS_BASE(thread->heap, compiled),
                                      DUK_HCOMPFUNC_GET_FUNCS_END(thread->heap, compiled))) {
    adopt_function(inner, next_index);
  }
}

void SourceUnit::throw_syntax_error(std::string_view message, lowering::Offset offset) {
  // A handler that stops short runs into the last line, which is ours.
  if (const auto user_end = static_cast<lowering::Offset>(source_.text.rfind('\n'));
      user_start_ > 0 && offset > user_end) {
    message = "Unexpected end of input";
    offset = user_end;
  }
  throw_at(make_error(realm(), ErrorType::SyntaxError, message), offset);
}

void SourceUnit::throw_at(const Value& error, lowering::Offset offset) {
  define_slot(realm(), error, realm().state<HiddenKeys>().source_place,
              realm().make<SourcePlace>(*this, offset).value());
  throw_value(realm(), error);
}

std::string_view SourceUnit::text(lowering::Offset start, lowering::Offset end) const {
  return std::string_view(source_.text).substr(start, end - start);
}

const lowering::LineIndex& SourceUnit::lines() const { return lines_ ? *lines_ : lines_.emplace(source_.text); }

SourcePosition SourceUnit::position(lowering::Offset offset) const {
  const lowering::LineAndColumn place = lines().locate(std::max(offset, user_start_));
  const auto lines_down = static_cast<int>(place.line - lines().locate(user_start_).line);
  const int first_column = lines_down == 0 ? std::max(source_.start.column, 1) : 1;
  return {source_.start.url, std::max(source_.start.line, 1) + lines_down,
          first_column + static_cast<int>(place.column) - 1};
}

std::string SourceUnit::excerpt(lowering::Offset offset) const {
  // Of a minified line, only this many bytes on each side are shown.
  constexpr std::size_t kReach = 100;
  const std::string_view line = lines().line_text(lines().locate(offset).line);
  const std::size_t target = std::min<std::size_t>(source_.text.data() + offset - line.data(), line.size());
  std::string shown;
  std::string indent;
  for (std::size_t at = 0; at < std::min(line.size(), target + kReach);) {
    const lowering::CodePoint c = lowering::decode(line, at);
    if (at + kReach >= target) {
      const bool is_control = c.value != '\t' && (c.value < ' ' || (c.value >= 0x7F && c.value < 0xA0));
      shown += is_control ? " " : line.substr(at, c.bytes);
      if (at < target) indent += c.value == '\t' ? "\t" : is_wide(c.value) ? "  " : " ";
    }
    at += c.bytes;
  }
  return to_well_formed(shown) + '\n' + indent + '^';
}

const lowering::Position& FunctionCode::position(std::size_t instruction) const {
  const std::size_t line = duk_line_of_instruction(realm().thread(), object_of(value()), instruction);
  return unit->program().positions[std::max<std::size_t>(line, 1) - 1];
}

FunctionCode* code_of_function(Realm& realm, duk_hobject* function) {
  if (!function || !DUK_HOBJECT_IS_COMPFUNC(function)) return nullptr;
  const duk_tval* slot = duk_hobject_find_entry_tval_ptr_stridx(realm.thread()->heap, function, kTemplateKey);
  return slot ? static_cast<FunctionCode*>(static_cast<Cell*>(DUK_TVAL_GET_OBJECT(slot)->cell)) : nullptr;
}

}  // namespace taskwheel::js
