// https://tc39.es/ecma262/#sec-source-text-module-records
#pragma once

#include <list>
#include <map>
#include <set>

#include "engine/js/language/environments.h"
#include "engine/js/promise.h"

namespace taskwheel::js {

/// As a Continuation, it waits for its own top-level `await`.
class Module final : public Continuation {
 public:
  static constexpr Interface kInterface{"Module"};

  explicit Module(SourceUnit& unit) : unit_(unit) {}
  void trace(Tracer& tracer) const override {
    tracer(requested, import_meta, unit_, function_, environment_, imports_, namespace_, error_, cycle_root_,
           capability_, async_parents_);
  }

  /// Compiles the source and declares its variables. Throws a SyntaxError.
  void parse();
  /// Connects this module's imports, and theirs, once all are loaded. Throws a SyntaxError and then changes nothing.
  void link();
  Ref<Promise> evaluate();
  Value namespace_object();

  [[nodiscard]] SourceUnit& unit() const { return *unit_; }
  [[nodiscard]] const lowering::ModuleEntries& entries() const { return unit_->program().module; }

  /// The loader fills in one for each of `entries().requests`.
  std::vector<Ref<Module>> requested;
  Value import_meta;

  /// Where an export really is.
  struct Resolution {
    Module* module = nullptr;
    std::optional<std::string> variable;  ///< Nothing for the module's namespace.
    bool is_ambiguous = false;

    bool operator==(const Resolution&) const = default;
    [[nodiscard]] Value read() const;
  };

 private:
  enum class Status : std::uint8_t { Unlinked, Linked, Evaluating, EvaluatingAsync, Evaluated };
  using ResolveSet = std::set<std::pair<const Module*, std::string_view>>;

  /// An export that the module names itself: another module's, or else a variable.
  struct Export {
    const lowering::ModuleEntries::Link* link = nullptr;
    const std::string* variable = nullptr;
  };

  // module_linking.cpp
  void index_exports();
  void collect_unlinked(std::set<Module*>& seen, std::vector<Module*>& order);
  Resolution resolve_link(const lowering::ModuleEntries::Link& link, ResolveSet& visiting);
  Resolution resolve_export(std::string_view name, ResolveSet& visiting);
  Resolution require_link(const lowering::ModuleEntries::Link& link);
  void collect_export_names(std::set<const Module*>& seen, std::set<std::string_view>& names) const;
  void initialize_environment();

  // module_evaluation.cpp
  [[nodiscard]] bool has_top_level_await() const { return unit_->program().functions.front().is_async; }
  void evaluate_inner(std::vector<Module*>& stack, std::size_t& index);
  void execute();
  void resume(const Value& value, bool rejected) override;
  void finish_evaluation();
  void run_waiting_ancestors();
  void gather_available_ancestors(std::vector<Module*>& ready);
  void fail_async(const Value& error);

  Ref<SourceUnit> unit_;
  Value function_;
  Value environment_;
  std::list<ImportTarget> imports_;
  std::map<std::string_view, Export> exports_;
  Value namespace_;

  Status status_ = Status::Unlinked;
  std::optional<Value> error_;
  std::size_t ancestor_index_ = 0;
  Ref<Module> cycle_root_;
  /// Non-zero while it waits or runs asynchronously. Modules that become ready together run in this order.
  std::size_t async_order_ = 0;
  std::size_t pending_dependencies_ = 0;
  Ref<Promise> capability_;
  std::vector<Ref<Module>> async_parents_;
};

}  // namespace taskwheel::js
