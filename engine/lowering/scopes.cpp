// One walk over the tree declares names and notes each use. Replaying the notes then resolves the uses, since by then
// every scope is complete.
#include "engine/lowering/scopes.h"

#include <fmt/core.h>

#include <unordered_map>

#include "engine/loop/scoped_value.h"

namespace taskwheel::lowering {
namespace {

using BindingType = Binding::Type;

constexpr Offset kNever = std::numeric_limits<Offset>::max();

[[noreturn]] void throw_redeclaration(std::string_view name, Offset offset) {
  throw SyntaxError(fmt::format("Identifier '{}' has already been declared", name), offset);
}

BindingType binding_type(Declaration::Type type) {
  switch (type) {
    case Declaration::Type::Var: return BindingType::Var;
    case Declaration::Type::Let: return BindingType::Let;
    case Declaration::Type::Const: return BindingType::Const;
    case Declaration::Type::Import: return BindingType::Import;
  }
  return BindingType::Var;
}

class ScopeAnalyzer {
 public:
  ScopeAnalyzer(const Options& options, Arena& arena, Names& names)
      : options_(options), arena_(arena), names_(names), bindings_(arena.resource()) {}

  void analyze(Function& top, Program& program) {
    notes_.reserve(top.end / 3);
    bindings_.reserve(top.end / 32);
    visit_function(top);
    for (const BlockFunction& declared : block_functions_) hoist(declared);
    top_ = top.scope;
    for (const Note& note : notes_) replay(note);
    check_exports(program.module);
    for (Scope* scope : scopes_) {
      for (Binding* binding = scope->first_binding; binding; binding = binding->next_in_scope) {
        binding->storage = choose_storage(*binding);
        scope->has_environment |= binding->storage == Storage::Environment;
        if (binding->storage == Storage::TopLevel && binding->type != BindingType::Import) {
          program.names.push_back({std::string(binding->name->text), top_level_kind(*binding), binding->declared_at});
        }
      }
    }
  }

 private:
  enum class Use : uint8_t { EnterScope, LeaveScope, Read, Assign, Initialize, DeclareVar };

  struct Note {
    Use use;
    Scope* scope;
    Variable* variable;
  };

  struct BlockFunction {
    Function* function;
    Scope* scope;
  };

  using Key = std::pair<const Scope*, const Name*>;
  struct KeyHash {
    size_t operator()(const Key& key) const { return reinterpret_cast<uintptr_t>(key.first) * 31 + key.second->hash; }
  };

  // Declarations.

  Scope* enter(Scope::Type type) {
    auto* scope = arena_.make<Scope>();
    scope->type = type;
    scope->parent = scope_;
    scope->function = function_;
    scope->with_depth = (scope_ ? scope_->with_depth : 0) + (type == Scope::Type::With ? 1 : 0);
    scopes_.push_back(scope);
    notes_.push_back({Use::EnterScope, scope, nullptr});
    return scope_ = scope;
  }

  void leave() {
    notes_.push_back({Use::LeaveScope, scope_, nullptr});
    scope_ = scope_->parent;
  }

  Binding* find(const Scope* scope, const Name* name) const {
    if (!scope->first_binding) return nullptr;
    const auto found = bindings_.find({scope, name});
    return found == bindings_.end() ? nullptr : found->second;
  }

  Binding& add(Scope* scope, Name* name, BindingType type, Offset offset) {
    auto* binding = arena_.make<Binding>();
    binding->name = name;
    binding->scope = scope;
    binding->type = type;
    binding->declared_at = offset;
    (scope->last_binding ? scope->last_binding->next_in_scope : scope->first_binding) = binding;
    scope->last_binding = binding;
    bindings_.emplace(Key{scope, name}, binding);
    return *binding;
  }

  static Scope* variable_scope(Scope* scope) {
    while (!scope->holds_variables()) scope = scope->parent;
    return scope;
  }

  static void check_name(const Variable& id, BindingType type, bool is_strict) {
    if (is_strict && (id.name->is_eval_or_arguments() || id.name->is_reserved_in_strict_code)) {
      throw SyntaxError(fmt::format("'{}' cannot be declared in strict mode", id.name->text), id.start);
    }
    if ((type == BindingType::Let || type == BindingType::Const) && id.name->text == "let") {
      throw SyntaxError("let is disallowed as a lexically bound name", id.start);
    }
  }

  bool may_repeat(const Binding& existing, BindingType type) const {
    const bool is_sloppy = !is_strict_;
    if (type == BindingType::Parameter) {
      return is_sloppy && function_->has_simple_parameters && function_->function_kind == FunctionKind::Normal;
    }
    if (type == BindingType::BlockFunction) return is_sloppy && existing.type == type;
    return (type == BindingType::Var || type == BindingType::Function) && !existing.is_lexical();
  }

  Binding& declare(const Variable& id, BindingType type) {
    check_name(id, type, is_strict_);
    Scope* scope = type == BindingType::Var ? variable_scope(scope_) : scope_;
    if (Binding* existing = find(scope, id.name)) {
      if (!may_repeat(*existing, type)) throw_redeclaration(id.name->text, id.start);
      if (type == BindingType::Function && existing->type == BindingType::Var) existing->type = type;
      existing->is_reassigned = true;
      return *existing;
    }
    Binding& binding = add(scope, id.name, type, id.start);
    const bool extends_parent = scope->type == Scope::Type::Body || scope->type == Scope::Type::CatchBlock;
    if (binding.is_lexical() && extends_parent) {
      const Binding* outer = find(scope->parent, id.name);
      if (outer && outer->type != BindingType::Implicit) throw_redeclaration(id.name->text, id.start);
    }
    return binding;
  }

  // Declares the names in `pattern`, which have their values from `initialized_from` on.
  void declare_pattern(Node* pattern, BindingType type, Offset initialized_from) {
    for_each_bound_name(pattern, [&](const Variable& id) {
      Binding& binding = declare(id, type);
      if (type == BindingType::Var) return;
      binding.initialized_from = initialized_from;
      if (clause_scope_ == scope_) binding.initialized_until = clause_end_;
    });
    visit_pattern(pattern, type == BindingType::Var ? Use::DeclareVar : Use::Initialize);
  }

  void declare_function(Function& node) {
    const bool is_module_item = !scope_->parent && options_.goal == Goal::Module;
    const bool is_variable = scope_->holds_variables() && !is_module_item;
    const bool is_plain = !node.is_async && !node.is_generator;
    declare(*node.id, is_variable ? BindingType::Function : is_plain ? BindingType::BlockFunction : BindingType::Let);
    note(Use::Initialize, *node.id);
    auto* entry = arena_.make<Scope::HoistedFunction>();
    entry->function = &node;
    (scope_->last_function ? scope_->last_function->next : scope_->first_function) = entry;
    scope_->last_function = entry;
    if (!is_variable && is_plain && !is_strict_) block_functions_.push_back({&node, scope_});
  }

  // https://tc39.es/ecma262/#sec-block-level-function-declarations-web-legacy-compatibility-semantics
  void hoist(const BlockFunction& declared) {
    Variable& id = *declared.function->id;
    Scope* scope = declared.scope;
    do {
      scope = scope->parent;
      const Binding* other = find(scope, id.name);
      if (other && other->is_lexical()) return;
    } while (!scope->holds_variables());
    const Binding* parameter = find(scope->function->scope, id.name);
    if (parameter && (parameter->type == BindingType::Parameter || parameter->type == BindingType::Arguments)) return;

    Binding* variable = find(scope, id.name);
    if (!variable) {
      variable = &add(scope, id.name, BindingType::Var, id.start);
      variable->is_hoisted_from_block = true;
    }
    variable->is_used = variable->is_reassigned = true;
    declared.function->hoisted_variable = variable;
  }

  void declare_private_name(const Property& element) {
    constexpr uint8_t kGetter = 1, kSetter = 2, kStatic = 4;
    auto& id = element.key->as<Variable>();
    const uint8_t parts = (element.type != Property::Type::Setter ? kGetter : 0) |
                          (element.type != Property::Type::Getter ? kSetter : 0) | (element.is_static ? kStatic : 0);
    Binding* binding = find(scope_, id.name);
    if (binding && (binding->private_parts ^ parts) != (kGetter | kSetter)) {
      throw_redeclaration(private_description(id.name), id.start);
    }
    if (!binding) binding = &add(scope_, id.name, BindingType::Const, id.start);
    binding->private_parts |= parts;
  }

  // Uses.

  void note(Use use, Variable& variable) {
    notes_.push_back({use, scope_, &variable});
    if (use == Use::Assign || use == Use::DeclareVar) ++assignments_;
    if (use == Use::Read || use == Use::Assign) ++references_;
    if (variable.name == arguments_) this_owner(scope_).scope->mentions_arguments = true;
  }

  Name* require_implicit(std::string_view text) {
    Name* name = text == kThisVariable ? this_ : names_.intern(text);
    Function& owner = this_owner(scope_);
    if (owner.function_kind != FunctionKind::TopLevel && !find(owner.scope, name)) {
      add(owner.scope, name, BindingType::Implicit, owner.start).is_used = true;
    }
    owner.uses_home_object |= text == kHomeObjectVariable;
    return name;
  }

  void note_implicit(Node* node, std::string_view name) {
    node->as<Variable>().name = require_implicit(name);
    notes_.push_back({Use::Read, scope_, &node->as<Variable>()});
  }

  // The evaluated code may use anything that the code around it could.
  void note_direct_eval() {
    for (Scope* scope = scope_; scope && !scope->has_eval; scope = scope->parent) scope->has_eval = true;
    function_->has_direct_eval = true;
    Function& owner = this_owner(scope_);
    owner.scope->mentions_arguments = true;
    require_implicit(kThisVariable);
    require_implicit(kNewTargetVariable);
    if (owner.function_kind != FunctionKind::Normal) require_implicit(kHomeObjectVariable);
    if (owner.function_kind == FunctionKind::DerivedConstructor) require_implicit(kCalleeVariable);
  }

  // The walk.

  void visit_all(Nodes nodes) {
    for (Node* node : nodes) visit(node);
  }

  void visit(Node* node) {
    if (!node) return;
    check_stack(options_, node->start);
    switch (node->kind) {
      case Kind::Identifier:
      case Kind::PrivateName: return note(Use::Read, node->as<Variable>());
      case Kind::This: return note_implicit(node, kThisVariable);
      case Kind::NewTarget: return note_implicit(node, kNewTargetVariable);
      case Kind::Callee: return note_implicit(node, kCalleeVariable);
      case Kind::HomeObject: return note_implicit(node, kHomeObjectVariable);
      case Kind::Array:
      case Kind::Object:
      case Kind::Sequence:
      case Kind::Template: return visit_all(node->as<List>().items);
      case Kind::Prefix:
      case Kind::Postfix: return visit_pattern(node->as<Unary>().operand, Use::Assign);
      case Kind::Operator:
      case Kind::Spread:
      case Kind::Await:
      case Kind::Yield:
      case Kind::YieldStar:
      case Kind::OptionalChain:
      case Kind::ImportCall:
      case Kind::ExpressionStatement:
      case Kind::Return:
      case Kind::Throw: return visit(node->as<Unary>().operand);
      case Kind::Binary: return visit_binary(node);
      case Kind::Assignment: return visit_pattern(node, Use::Assign);
      case Kind::Conditional:
      case Kind::If:
        visit(node->as<Conditional>().test);
        visit(node->as<Conditional>().consequent);
        return visit(node->as<Conditional>().alternate);
      case Kind::Member:
      case Kind::PrivateMember:
      case Kind::SuperMember:
        visit(node->as<Member>().object);
        visit(node->as<Member>().home);
        return visit(node->as<Member>().key);
      case Kind::SuperCall:
        visit(node->as<SuperCall>().new_target);
        visit(node->as<SuperCall>().this_value);
        [[fallthrough]];
      case Kind::Call:
      case Kind::New:
      case Kind::TaggedTemplate:
        if (is_direct_eval(node->as<Call>())) note_direct_eval();
        visit(node->as<Call>().callee);
        return visit_all(node->as<Call>().arguments);
      case Kind::Property:
      case Kind::Field: visit(node->as<Property>().key); return visit(node->as<Property>().value);
      case Kind::Function: return visit_function_expression(node->as<Function>());
      case Kind::Class: return visit_class(node->as<Class>());
      default: return visit_statement(node);
    }
  }

  void visit_statement(Node* node) {
    switch (node->kind) {
      case Kind::FunctionDeclaration:
        declare_function(node->as<Function>());
        return visit_function(node->as<Function>());
      case Kind::Declaration: return visit_declaration(node->as<Declaration>());
      case Kind::Block: return visit_block(node->as<Block>(), Scope::Type::Block);
      case Kind::StaticBlock: return visit_block(node->as<Block>(), Scope::Type::StaticBlock);
      case Kind::For:
      case Kind::DoWhile: return visit_loop(node->as<Loop>());
      case Kind::ForIn:
      case Kind::ForOf:
      case Kind::ForAwait: return visit_for_each(node->as<ForEach>());
      case Kind::Labelled: return visit(node->as<Labelled>().body);
      case Kind::Switch: return visit_switch(node->as<Switch>());
      case Kind::Try: return visit_try(node->as<Try>());
      case Kind::With:
        visit(node->as<With>().object);
        enter(Scope::Type::With);
        visit(node->as<With>().body);
        return leave();
      default: return;
    }
  }

  void visit_binary(Node* node) {
    for (; node->is(Kind::Binary); node = node->as<Binary>().left) {
      const size_t before = assignments_;
      visit(node->as<Binary>().right);
      node->as<Binary>().right_assigns = assignments_ != before;
    }
    visit(node);
  }

  void visit_pattern(Node* node, Use use) {
    switch (node->kind) {
      case Kind::Identifier: return note(use, node->as<Variable>());
      case Kind::Spread: return visit_pattern(node->as<Unary>().operand, use);
      case Kind::Assignment: visit_pattern(node->as<Binary>().left, use); return visit(node->as<Binary>().right);
      case Kind::Property: visit(node->as<Property>().key); return visit_pattern(node->as<Property>().value, use);
      case Kind::Array:
      case Kind::Object:
        for (Node* item : node->as<List>().items) visit_pattern(item, use);
        return;
      default: return visit(node);
    }
  }

  void visit_declaration(const Declaration& node) {
    for (Node* item : node.declarators) {
      const auto& declarator = item->as<Binary>();
      declare_pattern(declarator.left, binding_type(node.type), declarator.end);
      visit(declarator.right);
    }
  }

  void visit_block(Block& node, Scope::Type type) {
    node.scope = enter(type);
    visit_all(node.body);
    leave();
  }

  void visit_loop(Loop& node) {
    node.scope = enter(Scope::Type::Block);
    for (Node* part : {node.init, node.test, node.update, node.body}) visit(part);
    leave();
  }

  void visit_for_each(ForEach& node) {
    const bool is_declaration = node.left->is(Kind::Declaration);
    node.subject_scope = enter(Scope::Type::Block);
    if (is_declaration && node.left->as<Declaration>().type != Declaration::Type::Var) {
      for_each_bound_name(node.left,
                          [&](const Variable& id) { declare(id, BindingType::Let).initialized_from = kNever; });
    }
    visit(node.subject);
    leave();

    node.scope = enter(Scope::Type::Block);
    if (is_declaration) {
      visit(node.left);
    } else {
      visit_pattern(node.left, Use::Assign);
    }
    visit(node.body);
    leave();
  }

  // A jump to a later clause skips the declarations of the earlier ones.
  void visit_switch(Switch& node) {
    visit(node.discriminant);
    node.scope = enter(Scope::Type::Block);
    const ScopedValue clause_scope(clause_scope_, node.scope);
    for (Node* clause : node.cases) {
      const ScopedValue clause_end(clause_end_, clause->end);
      visit(clause->as<Case>().test);
      visit_all(clause->as<Case>().body);
    }
    leave();
  }

  void visit_try(Try& node) {
    visit(node.block);
    if (node.handler) {
      node.catch_scope = enter(Scope::Type::Block);
      if (node.parameter) {
        const BindingType type = is_pattern(node.parameter) ? BindingType::Let : BindingType::CatchParameter;
        declare_pattern(node.parameter, type, node.parameter->end);
      }
      visit_block(*node.handler, Scope::Type::CatchBlock);
      leave();
    }
    visit(node.finalizer);
  }

  void visit_function_expression(Function& node) {
    if (!node.id || (options_.goal == Goal::Function && node.start == 0)) return visit_function(node);
    node.name_scope = enter(Scope::Type::Block);
    node.id->binding = &add(scope_, node.id->name, BindingType::OwnName, node.id->start);
    visit_function(node);
    leave();
  }

  // https://tc39.es/ecma262/#sec-functiondeclarationinstantiation
  void visit_function(Function& node) {
    const ScopedValue function(function_, &node);
    const ScopedValue strict(is_strict_, node.is_strict);
    if (node.id) check_name(*node.id, BindingType::Function, node.is_strict);
    node.scope = node.body_scope = enter(Scope::Type::Function);
    const size_t references = references_;
    for (Node* parameter : node.parameters) {
      declare_pattern(parameter, BindingType::Parameter, node.has_simple_parameters ? 0 : parameter->end);
    }
    node.scope->has_parameter_references = references_ != references;
    if (node.function_kind == FunctionKind::DerivedConstructor || node.is_initializer) require_implicit(kThisVariable);

    if (!node.has_simple_parameters) node.body_scope = enter(Scope::Type::Body);
    visit_all(node.body);
    if (node.scope->mentions_arguments && node.function_kind != FunctionKind::TopLevel) declare_arguments(node);
    if (!node.has_simple_parameters) {
      link_body_to_parameters(node);
      leave();
    }
    leave();
  }

  void declare_arguments(Function& node) {
    Binding* binding = find(node.scope, arguments_);
    if (binding && binding->type != BindingType::Var) return;
    if (!binding) binding = &add(node.scope, arguments_, BindingType::Arguments, node.start);
    binding->type = BindingType::Arguments;
    binding->is_used = true;
    if (node.is_strict || !node.has_simple_parameters) return;
    // The arguments object of a sloppy function reads and writes its parameters by name.
    for (Node* parameter : node.parameters) {
      Binding* mapped = find(node.scope, parameter->as<Variable>().name);
      mapped->is_captured = mapped->is_reassigned = true;
    }
  }

  void link_body_to_parameters(const Function& node) const {
    for (Binding* binding = node.body_scope->first_binding; binding; binding = binding->next_in_scope) {
      binding->initial_value = find(node.scope, binding->name);
    }
  }

  // https://tc39.es/ecma262/#sec-runtime-semantics-classdefinitionevaluation
  void visit_class(Class& node) {
    const ScopedValue strict(is_strict_, true);
    node.name_scope = enter(Scope::Type::Block);
    if (node.id) {
      node.id->binding = &declare(*node.id, BindingType::Const);
      node.id->binding->initialized_from = kNever;
    }
    visit(node.heritage);
    node.scope = enter(Scope::Type::Block);
    for (Node* item : node.elements) {
      const auto& element = item->as<Property>();
      if (element.key->is(Kind::PrivateName)) declare_private_name(element);
      if (element.type == Property::Type::Field && element.is_computed) {
        declare(element.value->as<Variable>(), BindingType::Const);
      }
      visit(item);
    }
    for (Function* function : {node.constructor, node.instance_initializer, node.static_initializer}) visit(function);
    leave();
    leave();
  }

  // Resolution.

  void replay(const Note& note) {
    if (note.variable) return resolve(note);
    if (note.use == Use::EnterScope && note.scope->parent) {
      const Function& function = *note.scope->function;
      const bool adds_variables = note.scope == function.scope && function.has_direct_eval && !function.is_strict;
      note.scope->eval_depth = note.scope->parent->eval_depth + (adds_variables ? 1 : 0);
    }
    for (Binding* binding = note.scope->first_binding; binding; binding = binding->next_in_scope) {
      if (note.use == Use::EnterScope) {
        binding->shadowed = std::exchange(binding->name->visible, binding);
      } else {
        binding->name->visible = binding->shadowed;
      }
    }
  }

  void resolve(const Note& note) {
    Variable& variable = *note.variable;
    Binding* binding = variable.binding = variable.name->visible;
    const Scope& home = binding ? *binding->scope : *top_;
    const bool passes_with = variable.is(Kind::Identifier) && note.scope->with_depth > home.with_depth;
    variable.is_dynamic = passes_with || (variable.is(Kind::Identifier) && note.scope->eval_depth > home.eval_depth);
    if (!binding) return check_free(variable);
    if (note.use == Use::DeclareVar) check_hoisting(variable, note.scope);
    binding->is_used = true;
    if (note.use == Use::Initialize) return;

    const bool is_own = binding->scope->function == note.scope->function;
    const bool may_be_early =
        variable.start < binding->initialized_from || variable.start >= binding->initialized_until;
    binding->is_captured |= !is_own || passes_with;
    binding->is_reassigned |= note.use != Use::Read;
    binding->needs_checks |= may_be_early && (is_own || binding->type == BindingType::Parameter);
    binding->needs_checks |= note.use == Use::Assign && binding->is_constant();
  }

  void check_free(const Variable& variable) const {
    if (variable.is(Kind::PrivateName) && !(options_.is_bound && options_.is_bound(variable.name->text))) {
      throw SyntaxError(
          fmt::format("Private field '{}' must be declared in an enclosing class", private_description(variable.name)),
          variable.start);
    }
  }

  // A `var` may not rise past a lexical declaration of its name.
  static void check_hoisting(const Variable& variable, Scope* from) {
    const Scope* target = variable_scope(from);
    for (const Binding* binding = variable.binding; binding->scope != target; binding = binding->shadowed) {
      if (binding->type != BindingType::CatchParameter) throw_redeclaration(variable.name->text, variable.start);
    }
  }

  void check_exports(const ModuleEntries& module) {
    for (const auto& entry : module.local_exports) {
      if (find(top_, names_.intern(entry.variable))) continue;
      throw SyntaxError(fmt::format("Export '{}' is not defined in module", entry.variable), entry.offset);
    }
  }

  Storage choose_storage(Binding& binding) const {
    const Scope& scope = *binding.scope;
    const Function& function = *scope.function;
    if (&scope == top_ && (options_.goal != Goal::Eval || (!binding.is_lexical() && !function.is_strict))) {
      return Storage::TopLevel;
    }
    if (scope.has_eval) {
      binding.is_used = binding.is_captured = binding.is_reassigned = true;
      binding.needs_checks |= binding.is_lexical() || binding.initialized_from != 0;
    }
    if (!binding.is_captured && !binding.needs_checks) return Storage::Register;

    // An ES5 variable is visible throughout its function, so it must not hide what the parameters refer to.
    const bool is_function_wide =
        scope.type == Scope::Type::Function ||
        (scope.type == Scope::Type::Body && !binding.initial_value && !function.scope->has_parameter_references);
    const bool hides_arguments = binding.name == arguments_ && binding.type != BindingType::Arguments;
    const bool fits = is_function_wide && &scope != top_ && !binding.needs_checks && !hides_arguments;
    return fits ? Storage::Function : Storage::Environment;
  }

  TopLevelName::Kind top_level_kind(const Binding& binding) const {
    if (binding.type == BindingType::Const) return TopLevelName::Kind::Const;
    if (binding.is_lexical()) return TopLevelName::Kind::Let;
    if (binding.type == BindingType::Function) return TopLevelName::Kind::Function;
    return binding.is_hoisted_from_block ? TopLevelName::Kind::BlockFunction : TopLevelName::Kind::Var;
  }

  const Options& options_;
  Arena& arena_;
  Names& names_;
  Name* arguments_ = names_.intern("arguments");
  Name* this_ = names_.intern(kThisVariable);
  std::pmr::unordered_map<Key, Binding*, KeyHash> bindings_;
  std::vector<Scope*> scopes_;
  std::vector<Note> notes_;
  std::vector<BlockFunction> block_functions_;
  Scope* top_ = nullptr;
  Scope* scope_ = nullptr;
  Function* function_ = nullptr;
  bool is_strict_ = false;
  // The innermost switch, and the end of its current clause.
  Scope* clause_scope_ = nullptr;
  Offset clause_end_ = 0;
  // Running counts, compared before and after visiting a subtree.
  size_t assignments_ = 0;
  size_t references_ = 0;
};

}  // namespace

void analyze_scopes(Function& top, const Options& options, Arena& arena, Names& names, Program& program) {
  ScopeAnalyzer(options, arena, names).analyze(top, program);
}

}  // namespace taskwheel::lowering
