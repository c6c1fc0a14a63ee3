// Walks the analyzed tree once and prints each construct in its lowered form. Each syntax family has a file.
#pragma once

#include <concepts>

#include "engine/loop/scoped_value.h"
#include "engine/lowering/printer.h"
#include "engine/lowering/scopes.h"

namespace taskwheel::lowering {

// Prints a piece of code when its turn comes. Borrows the callable, so it lives only as long as the call it is given
// to.
class Writer {
 public:
  template <std::invocable F>
  Writer(const F& write)  // NOLINT(bugprone-forwarding-reference-overload)
      : write_(&write), call_([](const void* target) { (*static_cast<const F*>(target))(); }) {}

  void operator()() const { call_(write_); }

 private:
  const void* write_;
  void (*call_)(const void*);
};

class Lowerer {
 public:
  Lowerer(const Options& options, Arena& arena, Program& program)
      : options_(options), arena_(arena), program_(program), printer_(program) {}

  void lower(Function& top) { function(top, {}); }

 private:
  enum class Store : uint8_t { Assign, Initialize };

  // The name that an anonymous function or class takes from where it stands: a constant, or an expression for a key.
  struct FunctionName {
    std::string_view constant;
    Node* key = nullptr;
  };

  struct FunctionState {
    Function* node = nullptr;
    // The names for its closing `var`, each after a comma.
    std::string variables;
    uint32_t suffixes = 0;
    uint32_t temporaries_in_use = 0;
    uint32_t temporaries_declared = 0;
    // Whether statements keep their value in `#result@`, as a script or eval returns it.
    bool tracks_completion = false;
  };

  // Prints each part: text as it is, a node as an assignment expression, a binding as its variable.
  template <typename... Parts>
  void out(const Parts&... parts) {
    (put(parts), ...);
  }
  void put(std::string_view text) { printer_.print(text); }
  void put(size_t number) { printer_.print(number); }
  void put(Quoted string) { printer_.print(string); }
  void put(const Position& position) { printer_.print(position); }
  void put(Node* node) { expression(node, Precedence::Assignment); }
  void put(const Binding* binding);
  void put(const Writer& write) { write(); }
  static Position at(Offset offset) { return {offset}; }
  static Position at(Offset offset, const Node* subject) { return {offset, subject->start, subject->end}; }
  // A register that is free again after the current expression or statement.
  Temporary* temporary();

  // expressions.cpp
  void expression(Node* node, Precedence lowest);
  void bare_expression(Node* node);
  void regexp(Literal& node);
  void comma_separated(Nodes nodes);
  void unary_operator(Unary& node);
  void delete_operand(Node* operand);
  void binary_chain(Binary& node);
  void member(Member& node, const Writer& object);
  void member(Member& node);

  // variables.cpp
  void scoped_statements(Scope& scope, const Writer& body);
  void scoped_expression(Scope& scope, const Writer& value);
  size_t open_scope(Scope& scope);
  void declare_variable(Binding& binding);
  void hoist_functions(const Scope& scope);
  void function_declaration(Function& node);
  void declaration(Declaration& node);
  void variable(Variable& node);
  void variable_name(const Variable& node);
  void initialize(const Binding* binding, const Writer& value);

  // assignments.cpp
  void assignment(Binary& node);
  void update(Unary& node);
  void store(Node* target, Store mode, const Writer& value, Tok op = Tok::Assign);
  void store_node(Node* target, Store mode, Node* value, Tok op = Tok::Assign);
  void pin_reference(Node* target);

  // destructuring.cpp
  void destructure(List& pattern, Store mode, const Writer& value, const Node* subject);
  void store_element(Node* element, Store mode, const Writer& value);
  void array_pattern(List& pattern, Store mode, Temporary* iterator);
  void object_pattern(List& pattern, Store mode, Temporary* object);

  // optional_chains.cpp
  void optional_chain(Unary& chain, std::string_view skipped_value, const Writer& last_link);
  void guard_links(Node* link, std::string_view skipped_value);
  void coalesce(Binary& node);

  // calls.cpp
  void call(Call& node);
  void callee(Node* node, Temporary* receiver);
  void construct(Call& node);
  void direct_eval(Call& node);
  void array(Nodes items);
  static bool needs_argument_array(Nodes arguments);
  static Position call_position(Call& node);

  // templates.cpp
  void template_literal(List& node);
  void template_arguments(List& node);

  // objects.cpp
  void object(List& node);
  void define_property(Temporary* object, Property& node, unsigned flags);
  void method_and_flags(Property& node, unsigned flags);
  FunctionName name_from_key(Node* key, bool is_computed);

  // functions.cpp
  void named(Node* value, FunctionName name);
  void function_expression(Function& node, FunctionName name);
  void function(Function& node, std::string_view name);
  void named_function(Function& node, FunctionName name);
  void record_function(Function& node, std::string_view name);
  std::vector<Temporary*> formals(Function& node);
  void function_body(Function& node, std::span<Temporary*> formals);
  void top_level(Function& node);
  size_t open_body_scope(Scope& scope);
  void implicit_variables(Function& node);
  void parameters(Function& node, std::span<Temporary*> formals);
  void return_statement(Unary& node);

  // classes.cpp
  void class_expression(Class& node, FunctionName name);
  void class_element(Property& node, Temporary* constructor, Temporary* prototype);
  void class_definition(Class& node, FunctionName name);
  void initializer(Function& node, Temporary* home, std::string_view name);
  void field(Property& node);
  void super_call(SuperCall& node);
  void derived_constructor_body(Function& node, const Writer& body);

  // coroutines.cpp
  void yield(Unary& node);
  void yield_star(Unary& node);
  void settle_promise_after(const Writer& body);
  void awaited_if_async(const Writer& value);
  void close_async_iterator(Temporary* iterator);

  // statements.cpp
  void statements(Nodes nodes);
  void statement(Node* node);
  void expression_statement(Node* value);
  void body(Node* node);
  void block(Block& node);
  void reset_completion();
  void if_statement(Conditional& node);
  void labelled(Labelled& node);
  void switch_statement(Switch& node);
  void try_statement(Try& node);

  // loops.cpp
  void loop(Node* node, std::string_view labels);
  void for_loop(Loop& node, std::string_view labels);
  void round(const Writer& body);
  void for_each(ForEach& node, std::string_view labels);
  void for_await(ForEach& node, std::string_view labels, Temporary* iterator);
  void iteration(ForEach& node, const Writer& value);

  const Options& options_;
  Arena& arena_;
  Program& program_;
  Printer printer_;
  FunctionState function_;
  bool in_class_ = false;
  size_t template_count_ = 0;
  // The operators of the binary chains being printed, innermost last.
  std::vector<Binary*> operators_;
};

}  // namespace taskwheel::lowering
