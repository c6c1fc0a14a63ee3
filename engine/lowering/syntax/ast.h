// The syntax tree. Nodes live in the arena; scope analysis fills in their `scope` and `binding` members.
#pragma once

#include <span>
#include <string>

#include "engine/lowering/syntax/token.h"

namespace taskwheel::lowering {

struct Scope;

// Grouped by the structure that holds them.
// clang-format off
enum class Kind : uint8_t {
  /* Node */        Hole, Empty, ImportMeta,
  /* Variable */    Identifier, PrivateName, This, NewTarget, Callee, HomeObject,
  /* Literal */     Number, String, Keyword, RegExp, TemplateString,
  /* List */        Array, Object, Sequence, Template,
  /* Unary */       Operator, Prefix, Postfix, Spread, Await, Yield, YieldStar, OptionalChain, ImportCall,
                    ExpressionStatement, Return, Throw,
  /* Binary */      Binary, Assignment, Declarator,
  /* Conditional */ Conditional, If,
  /* Member */      Member, PrivateMember, SuperMember,
  /* Call */        Call, New, TaggedTemplate, SuperCall,
  /* Property */    Property, Field,
  /* Function */    Function, FunctionDeclaration,
  /* Block */       Block, StaticBlock,
  /* Loop */        For, DoWhile,
  /* ForEach */     ForIn, ForOf, ForAwait,
  /* Labelled */    Labelled, Break, Continue,
  /* Their own */   Class, Declaration, Switch, Case, Try, With, Temporary,
};
// clang-format on

struct Node {
  Kind kind = Kind::Empty;
  bool is_parenthesized = false;
  Offset start = 0;
  Offset end = 0;

  bool is(Kind other) const { return kind == other; }
  template <typename T>
  T& as() {
    return static_cast<T&>(*this);
  }
};

using Nodes = std::span<Node*>;

// Anything that resolves to a binding. Callee and HomeObject are the parts of `super`.
struct Variable : Node {
  Name* name = nullptr;
  // Null for a name that no enclosing scope of this source declares.
  Binding* binding = nullptr;
  // What the name means can change while code runs, through a `with` object or a variable that `eval` declares.
  bool is_dynamic = false;
  // For a dynamic name that the transforms have already resolved: its environment.
  Node* environment = nullptr;
};

// `value` and `raw` are the token's.
struct Literal : Node {
  std::string_view value;
  std::string_view raw;
  bool has_invalid_escape = false;
};

// An Array or Object is also a pattern. A Template alternates strings and substitutions.
struct List : Node {
  Nodes items;
  bool has_trailing_comma = false;
};

struct Unary : Node {
  Tok op = Tok::End;
  // May be null in Yield and Return.
  Node* operand = nullptr;
};

// In a pattern an Assignment gives a default. A Declarator's `right` may be null.
struct Binary : Node {
  Tok op = Tok::Assign;
  bool right_assigns = false;
  Offset op_offset = 0;
  Node* left = nullptr;
  Node* right = nullptr;
};

struct Conditional : Node {
  Node* test = nullptr;
  Node* consequent = nullptr;
  Node* alternate = nullptr;
};

// Without `is_computed`, `key` is a String or a PrivateName. The `object` of a SuperMember is its `this`.
struct Member : Node {
  bool is_computed = false;
  bool is_optional = false;
  Node* object = nullptr;
  Node* key = nullptr;
  Variable* home = nullptr;
};

// A TaggedTemplate's one argument is its Template.
struct Call : Node {
  bool is_optional = false;
  Node* callee = nullptr;
  Nodes arguments;
};

struct SuperCall : Call {
  Variable* new_target = nullptr;
  Variable* this_value = nullptr;
  // The implicit constructor passes its arguments on without iterating them.
  bool forwards_rest = false;
};

// A member of an object literal, a pattern or a class.
struct Property : Node {
  enum class Type : uint8_t { Value, Prototype, Method, Getter, Setter, Field };
  Type type = Type::Value;
  bool is_computed = false;
  bool is_static = false;
  // A String, a Number, a PrivateName, or any expression if computed.
  Node* key = nullptr;
  // For a class element of Type::Field with a computed key: the variable that keeps the key.
  Node* value = nullptr;
};

struct Function : Node {
  FunctionKind function_kind = FunctionKind::Normal;
  bool is_async = false;
  bool is_generator = false;
  bool is_strict = false;
  bool has_simple_parameters = true;
  // It runs a class's fields and static blocks.
  bool is_initializer = false;
  // A constructor whose class has fields or private methods.
  bool initializes_instance = false;
  bool uses_home_object = false;
  bool has_direct_eval = false;
  Variable* id = nullptr;
  Nodes parameters;
  Nodes body;
  // Holds a function expression's own name.
  Scope* name_scope = nullptr;
  Scope* scope = nullptr;
  // The same as `scope` when the parameters are simple.
  Scope* body_scope = nullptr;
  // The variable outside its block that a declaration in sloppy code also assigns.
  Binding* hoisted_variable = nullptr;

  bool is_constructor() const {
    return function_kind == FunctionKind::BaseConstructor || function_kind == FunctionKind::DerivedConstructor;
  }
};

struct Class : Node {
  Variable* id = nullptr;
  Node* heritage = nullptr;
  Function* constructor = nullptr;
  // Properties, in source order. The values of fields are Field statements in the initializers.
  Nodes elements;
  Function* instance_initializer = nullptr;
  Function* static_initializer = nullptr;
  // The first holds the class's own name, and the second its private names and computed keys.
  Scope* name_scope = nullptr;
  Scope* scope = nullptr;
};

// Also a class declaration and `export default`, as a `let` or `const` of one name.
struct Declaration : Node {
  enum class Type : uint8_t { Var, Let, Const, Import };
  Type type = Type::Var;
  Nodes declarators;
};

struct Block : Node {
  Nodes body;
  Scope* scope = nullptr;
};

// A `while` is a For with only a test.
struct Loop : Node {
  Node* init = nullptr;
  Node* test = nullptr;
  Node* update = nullptr;
  Node* body = nullptr;
  Scope* scope = nullptr;
};

struct ForEach : Node {
  // A Declaration or an assignment target.
  Node* left = nullptr;
  Node* subject = nullptr;
  Node* body = nullptr;
  // The loop's names as the subject sees them: never initialized.
  Scope* subject_scope = nullptr;
  Scope* scope = nullptr;
};

struct Labelled : Node {
  Name* label = nullptr;
  Node* body = nullptr;
};

struct Case : Node {
  Node* test = nullptr;
  Nodes body;
};

struct Switch : Node {
  Node* discriminant = nullptr;
  Nodes cases;
  Scope* scope = nullptr;
};

struct Try : Node {
  Block* block = nullptr;
  Node* parameter = nullptr;
  Block* handler = nullptr;
  Block* finalizer = nullptr;
  Scope* catch_scope = nullptr;
};

struct With : Node {
  Node* object = nullptr;
  Node* body = nullptr;
};

// Stands for a subexpression that the transforms have already evaluated into a register.
struct Temporary : Node {
  uint32_t index = 0;
  // For a callee: its `this`.
  Temporary* receiver = nullptr;
};

inline bool is_pattern(const Node* node) { return node->is(Kind::Array) || node->is(Kind::Object); }
inline bool is_member(const Node* node) {
  return node->is(Kind::Member) || node->is(Kind::PrivateMember) || node->is(Kind::SuperMember);
}
inline bool is_named(Node* node, std::string_view name) {
  return node->is(Kind::Identifier) && node->as<Variable>().name->text == name;
}
inline bool is_dynamic(Node* node) { return node->is(Kind::Identifier) && node->as<Variable>().is_dynamic; }
inline bool is_direct_eval(const Call& call) {
  return call.is(Kind::Call) && !call.is_optional && is_named(call.callee, "eval");
}

// https://tc39.es/ecma262/#sec-isanonymousfunctiondefinition
inline bool is_anonymous_function(Node* node) {
  return (node->is(Kind::Function) && !node->as<Function>().id) || (node->is(Kind::Class) && !node->as<Class>().id);
}

// https://tc39.es/ecma262/#sec-static-semantics-boundnames
template <typename Visit>
void for_each_bound_name(Node* node, const Visit& visit) {
  switch (node->kind) {
    case Kind::Identifier: return visit(node->as<Variable>());
    case Kind::FunctionDeclaration: return visit(*node->as<Function>().id);
    case Kind::Spread: return for_each_bound_name(node->as<Unary>().operand, visit);
    case Kind::Property: return for_each_bound_name(node->as<Property>().value, visit);
    case Kind::Assignment:
    case Kind::Declarator: return for_each_bound_name(node->as<Binary>().left, visit);
    case Kind::Array:
    case Kind::Object:
      for (Node* item : node->as<List>().items) for_each_bound_name(item, visit);
      return;
    case Kind::Declaration:
      for (Node* item : node->as<Declaration>().declarators) for_each_bound_name(item, visit);
      return;
    default: return;
  }
}

// The variable of `export default` when it has no name of its own.
inline constexpr std::string_view kDefaultExportVariable = "default@";
// The variable that holds the private name `#x` is `x#@`.
inline constexpr std::string_view kPrivateSuffix = "#@";

inline std::string private_description(const Name* name) {
  return '#' + std::string(name->text.substr(0, name->text.size() - kPrivateSuffix.size()));
}

}  // namespace taskwheel::lowering
