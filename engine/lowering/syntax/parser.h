// A recursive-descent parser for ES2023. Early errors that depend on declarations are left to scope analysis.
#pragma once

#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "engine/loop/scoped_value.h"
#include "engine/lowering/syntax/ast.h"
#include "engine/lowering/syntax/lexer.h"
#include "engine/lowering/syntax/module_syntax.h"

namespace taskwheel::lowering {

class Parser {
 public:
  Parser(std::string_view source, const Options& options, Arena& arena, Names& names, ModuleEntries& module);

  // The whole source, as a function of FunctionKind::TopLevel.
  Function* parse();
  // Whether the tree is deep enough for a walk over it to need much stack.
  bool is_deep() const { return is_deep_; }

 private:
  struct Label {
    Name* name = nullptr;
    bool is_loop = false;
    // Where the statement starts that this label, and any right after it, applies to.
    Offset statement = 0;
  };

  // What the enclosing function allows.
  struct Context {
    Function* function = nullptr;
    bool is_strict = false;
    bool allows_return = false;
    bool allows_await = false;
    bool reserves_await = false;
    bool allows_yield = false;
    bool allows_new_target = false;
    bool allows_super_property = false;
    bool allows_super_call = false;
    bool forbids_arguments = false;
    bool allows_in = true;
    bool in_loop = false;
    bool in_breakable = false;
    size_t first_label = 0;
    // The latest of each, which are errors if what holds them turns out to be a parameter list.
    std::optional<Offset> suspension;
    std::optional<Offset> await_identifier;
  };

  // Counts levels of the tree against kMaxNesting for as long as it lives.
  class Nesting {
   public:
    explicit Nesting(Parser& parser, int levels = 1) : parser_(parser), outer_(parser.depth_) { deepen(levels); }
    Nesting(const Nesting&) = delete;
    ~Nesting() { parser_.depth_ = outer_; }
    void deepen(int levels = 1);

   private:
    Parser& parser_;
    int outer_;
  };

  // Collects nodes on a stack that all lists share, then moves them to the arena.
  class ListBuilder {
   public:
    explicit ListBuilder(Parser& parser) : parser_(parser), first_(parser.pending_.size()) {}
    void add(Node* node) { parser_.pending_.push_back(node); }
    Nodes finish();

   private:
    Parser& parser_;
    size_t first_;
  };

  // parser.cpp
  const Token& token() const { return lexer_.token(); }
  bool at(Tok type) const { return token().type == type; }
  bool at_plain_assign() const { return at(Tok::Assign) && token().compound == Tok::Assign; }
  bool at_word(std::string_view word) const { return is_word(token(), word); }
  static bool is_word(const Token& token, std::string_view word) {
    return token.type == Tok::Identifier && token.name->text == word && !token.has_escape;
  }
  void advance();
  bool accept(Tok type);
  bool accept_word(std::string_view word);
  void expect(Tok type);
  void expect_word(std::string_view word);
  bool at_statement_end() const;
  void end_statement();
  [[noreturn]] void unexpected() const;
  [[noreturn]] void misplaced_await(Offset offset) const;
  Nodes list_of(Node* node);
  Variable* make_variable(Kind kind, Name* name, Offset start);
  Unary* make_unary(Kind kind, Offset start, Node* operand, Tok op = Tok::End);
  Binary* make_binary(Kind kind, Node* left, Offset op_offset, Node* right, Tok op = Tok::Assign);
  Declaration* make_declaration(Declaration::Type type, Variable* id, Node* value);
  Variable* identifier();
  Variable* identifier_from(const Token& word);
  Node* dynamic_function();

  template <typename T>
  T* make(Kind kind, Offset start) {
    T* node = arena_.make<T>();
    node->kind = kind;
    node->start = start;
    node->end = previous_end_;
    return node;
  }
  // A node that starts at the current token, which it consumes.
  template <typename T>
  T* begin(Kind kind) {
    const Offset start = token().start;
    advance();
    return make<T>(kind, start);
  }
  template <typename T>
  T* finish(T* node) {
    node->end = previous_end_;
    return node;
  }

  // parse_expressions.cpp
  Node* expression();
  Node* sequence_from(Node* first);
  Node* enclosed_expression(Tok closer);
  Node* assignment();
  Node* assignment_or_pattern();
  Node* yield_expression();
  Node* conditional();
  Node* binary(Precedence lowest);
  Node* unary();
  Node* update(Kind kind, Offset start, Tok op, Node* target);
  Node* left_hand_side();
  Node* suffixes(Offset start, Node* base, bool allows_calls);
  Member* member(Node* object, bool is_optional);
  Nodes arguments(bool may_be_patterns, bool* has_trailing_comma = nullptr);
  Node* spread_or_element(bool may_be_pattern);
  Node* primary();
  Node* word_expression();
  Node* parenthesized();
  Node* new_expression();
  Node* super_expression();
  SuperCall* make_super_call(Offset start);
  Node* import_expression();
  Literal* literal(Kind kind);
  Literal* name_as_string();
  Variable* private_name();
  List* template_literal(bool is_tagged);

  // parse_patterns.cpp
  List* array_literal();
  List* object_literal();
  Node* object_member();
  Property* property_head(bool in_class);
  bool accept_modifier(std::string_view word);
  static void check_accessor(const Property& property);
  Node* binding_target();
  void check_simple_target(Node* target, const char* message) const;
  void check_target(Node* target, bool is_binding) const;
  void check_element(Node* element, bool is_binding) const;
  void check_elements(Nodes elements, bool has_trailing_comma, bool is_binding) const;
  void reject_pending_pattern() const;

  // parse_functions.cpp
  bool at_async_function();
  Function* function(Kind kind, bool may_omit_name = false);
  Context context_of(Function& function) const;
  void parameters_and_body(Function& function);
  void set_parameters(Function& function, Nodes parameters, bool has_trailing_comma);
  void function_body(Function& function, Tok closer);
  Node* arrow_function(Offset start, Nodes parameters, bool has_trailing_comma, bool is_async);
  struct ClassBody;
  Class* class_expression(bool needs_name);
  Declaration* class_declaration(bool is_default_export);
  void class_element(Class& node, ClassBody& body);
  void class_field(Class& node, ClassBody& body, Property& element);
  Function& initializer_of(Class& node, bool is_static);
  Function* implicit_constructor(const Class& node);

  // parse_statements.cpp
  Node* statement_list_item();
  Node* statement(bool allows_labelled_function = false);
  Node* expression_or_labelled_statement(bool allows_labelled_function);
  Node* labelled_statement(Variable& label, bool allows_function);
  Block* block(Kind kind = Kind::Block);
  std::optional<Declaration::Type> declaration_type();
  Declaration* declaration(Declaration::Type type);
  static void check_initializers(const Declaration& declaration);
  Node* condition();
  Node* if_statement();
  Node* if_branch();
  Node* loop_body();
  Node* for_statement();
  Node* for_each_statement(Offset start, Node* left, bool is_await);
  Node* jump_statement();
  Node* switch_statement();
  Node* try_statement();

  // parse_modules.cpp
  Node* module_item();
  Node* import_declaration();
  Node* export_declaration();
  Node* export_default();
  void export_list();
  void claim_export_name(std::string_view name, Offset offset);
  std::string module_export_name();
  void import_attributes();
  size_t module_request();

  std::string_view source_;
  const Options& options_;
  Arena& arena_;
  Names& names_;
  ModuleEntries& module_;
  Lexer lexer_;
  Offset previous_end_ = 0;
  Context context_;
  int depth_ = 0;
  bool is_deep_ = false;
  std::vector<Node*> pending_;
  std::vector<Label> labels_;
  // An arrow function can only start where an assignment expression does.
  Offset assignment_start_ = 0;
  // Syntax such as `{a = 1}`, which is an error unless the literal around it becomes a pattern.
  std::optional<Offset> pattern_only_;
  uint32_t computed_field_count_ = 0;
  std::unordered_set<std::string> export_names_;
  // By specifier, for JavaScript and then for JSON.
  std::unordered_map<std::string_view, size_t> request_indices_[2];
};

inline bool is_bare_arrow(Node* node) {
  return node->is(Kind::Function) && !node->is_parenthesized &&
         node->as<Function>().function_kind == FunctionKind::Arrow;
}

}  // namespace taskwheel::lowering
