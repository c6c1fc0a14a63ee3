// Compiled source: what is kept of the text, and the functions that Duktape made of it.
#pragma once

#include "engine/js/language/script.h"
#include "engine/js/stack.h"
#include "engine/lowering/source_text.h"

namespace taskwheel::js {

/// One script, module, eval or dynamic function. It lives as long as any of its functions.
class SourceUnit final : public Cell {
 public:
  static constexpr Interface kInterface{"SourceUnit"};

  /// With a `user_start`, the lines before it and the last line are ours, and the source's position is that of what
  /// follows.
  explicit SourceUnit(Source source, lowering::Offset user_start = 0)
      : base_url(source.start.url), is_dynamic(source.is_dynamic), source_(std::move(source)), user_start_(user_start) {
    if (is_dynamic) source_.start = {"<anonymous>", 1, 1};
  }
  void trace(Tracer& tracer) const override { tracer(template_objects, module); }

  /// Gives the template of the top-level function, or throws a SyntaxError.
  Value compile(lowering::Options options);
  /// Throws an error object, which from now on points here.
  [[noreturn]] void throw_at(const Value& error, lowering::Offset offset);
  [[noreturn]] void throw_syntax_error(std::string_view message, lowering::Offset offset);

  [[nodiscard]] bool is_builtin() const { return source_.is_builtin; }
  [[nodiscard]] lowering::Goal goal() const { return goal_; }
  [[nodiscard]] const lowering::Program& program() const { return program_; }
  [[nodiscard]] std::string_view text(lowering::Offset start, lowering::Offset end) const;
  [[nodiscard]] lowering::Offset user_start() const { return user_start_; }
  /// Without the lines that are ours.
  [[nodiscard]] std::string_view user_text() const {
    return text(user_start_, user_start_ > 0 ? source_.text.rfind('\n') : source_.text.size());
  }
  [[nodiscard]] SourcePosition position(lowering::Offset offset) const;
  /// The line at `offset`, and under it a caret.
  [[nodiscard]] std::string excerpt(lowering::Offset offset) const;

  /// What `import()` resolves against.
  std::string base_url;
  /// Made by a script, and so in none of the user's files.
  const bool is_dynamic;
  std::vector<Value> template_objects;
  Ref<Cell> module;

 private:
  void adopt_function(duk_hobject* function_template, std::size_t& next_index);
  const lowering::LineIndex& lines() const;

  Source source_;
  lowering::Offset user_start_;
  lowering::Goal goal_ = lowering::Goal::Script;
  lowering::Program program_;
  mutable std::optional<lowering::LineIndex> lines_;
};

/// The cell of a function template, which all its closures share.
struct FunctionCode final : Cell {
  static constexpr Interface kInterface{"FunctionCode"};

  FunctionCode(SourceUnit& owner, const lowering::FunctionInfo& details, Value initial_name)
      : unit(owner), info(details), name(std::move(initial_name)) {}
  void trace(Tracer& tracer) const override { tracer(unit); }

  /// Where the instruction with this index came from.
  [[nodiscard]] const lowering::Position& position(std::size_t instruction) const;

  Ref<SourceUnit> unit;
  const lowering::FunctionInfo& info;
  Value name;
};

/// The key at which a closure holds its template.
inline constexpr int kTemplateKey = DUK_STRIDX_INT_SOURCE;

/// Null for anything but a function written in JavaScript.
FunctionCode* code_of_function(Realm& realm, duk_hobject* function);

/// Keys that scripts can neither name nor list.
struct HiddenKeys {
  explicit HiddenKeys(Realm& realm)
      : home_object(Key("\x82HomeObject").value(realm)),
        instance_elements(Key("\x82InstanceElements").value(realm)),
        source_place(Key("\x82SourcePlace").value(realm)),
        stack_text(Key("\x82StackText").value(realm)) {}

  Value home_object;
  Value instance_elements;
  Value source_place;
  Value stack_text;  ///< An error's `stack`, once that has been read.
};

/// A place in some source.
struct SourcePlace final : Cell {
  static constexpr Interface kInterface{"SourcePlace"};

  SourcePlace(SourceUnit& owner, lowering::Offset where) : unit(owner), offset(where) {}
  void trace(Tracer& tracer) const override { tracer(unit); }

  Ref<SourceUnit> unit;
  lowering::Offset offset;
};

}  // namespace taskwheel::js
