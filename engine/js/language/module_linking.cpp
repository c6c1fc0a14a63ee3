// Connecting imports to exports, and namespace objects.
#include <fmt/core.h>

#include <algorithm>

#include "engine/js/errors.h"
#include "engine/js/exotic.h"
#include "engine/js/language/functions.h"
#include "engine/js/language/module_record.h"
#include "engine/js/slots.h"
#include "engine/js/text.h"

namespace taskwheel::js {
namespace {

using ModuleLink = lowering::ModuleEntries::Link;

// https://tc39.es/ecma262/#sec-module-namespace-exotic-objects
struct ModuleNamespace final : ExoticCell {
  static constexpr Interface kInterface{"Module"};

  explicit ModuleNamespace(Module& owner) : module(owner) {}
  void trace(Tracer& tracer) const override { tracer(module); }

  [[nodiscard]] Names names() const override { return Names::All; }
  std::optional<Value> named_property(const std::string& name) override {
    const auto found = exports.find(utf8_to_cesu8(name));
    return found == exports.end() ? std::nullopt : std::optional(found->second.read());
  }
  std::vector<std::string> property_names() override {
    std::vector<std::string> sorted;
    for (const auto& entry : exports) sorted.push_back(entry.first);
    return sorted;
  }
  bool set_named_property(const std::string& name, const Value& /*value*/) override {
    throw_type_error(realm(), "Cannot assign to read only property '" + name + "' of object '[object Module]'");
  }
  bool delete_named_property(const std::string& name) override {
    if (!exports.contains(utf8_to_cesu8(name))) return false;
    throw_type_error(realm(), "Cannot delete property '" + name + "' of [object Module]");
  }

  /// It keeps alive the modules that `exports` point to.
  Ref<Module> module;
  /// CESU-8 sorts as UTF-16 does, which is the order that scripts must see.
  std::map<std::string, Module::Resolution> exports;
};

}  // namespace

void Module::parse() {
  const Value top = unit_->compile({.goal = lowering::Goal::Module});
  environment_ = make_environment(realm(), global_scopes(realm()).lexical);
  for (const lowering::TopLevelName& declared : unit_->program().names) {
    declare_variable(realm(), environment_, make_string(realm(), declared.name), mutability_of(declared.kind));
  }
  function_ = instantiate_function(realm(), top, object_of(environment_), object_of(environment_));
  index_exports();
}

void Module::index_exports() {
  std::map<std::string_view, const ModuleLink*> imported;
  for (const ModuleLink& link : entries().imports) imported.emplace(link.name, &link);
  for (const ModuleLink& link : entries().indirect_exports) exports_[link.name] = {.link = &link};
  for (const auto& local : entries().local_exports) exports_[local.name] = {imported[local.variable], &local.variable};
}

// https://tc39.es/ecma262/#sec-moduledeclarationlinking
void Module::link() {
  std::set<Module*> seen;
  std::vector<Module*> order;
  collect_unlinked(seen, order);
  for (Module* module : order) {
    for (const ModuleLink& link : module->entries().indirect_exports) module->require_link(link);
    for (const ModuleLink& link : module->entries().imports) module->require_link(link);
  }
  for (Module* module : order) module->initialize_environment();
}

void Module::collect_unlinked(std::set<Module*>& seen, std::vector<Module*>& order) {
  if (status_ != Status::Unlinked || !seen.insert(this).second) return;
  check_stack(realm());
  for (const auto& dependency : requested) dependency->collect_unlinked(seen, order);
  order.push_back(this);
}

// https://tc39.es/ecma262/#sec-source-text-module-record-initialize-environment
void Module::initialize_environment() {
  for (const ModuleLink& link : entries().imports) {
    const Resolution source = require_link(link);
    const Value name = make_string(realm(), link.name);
    if (source.variable) {
      imports_.push_back({source.module->environment_, make_string(realm(), *source.variable)});
      declare_import(realm(), environment_, name, imports_.back());
    } else {
      define_slot(realm(), environment_, name, source.read());
    }
  }
  // Told that it is being linked, the function only creates the module's own functions.
  call(realm(), function_, {}, {true});
  status_ = Status::Linked;
}

Module::Resolution Module::require_link(const ModuleLink& link) {
  ResolveSet visiting;
  Resolution found = resolve_link(link, visiting);
  if (found.module) return found;
  const char* problem =
      found.is_ambiguous ? "contains conflicting star exports for name" : "does not provide an export named";
  unit_->throw_syntax_error(fmt::format("The requested module '{}' {} '{}'", entries().requests[link.request].specifier,
                                        problem, link.import_name.value_or("")),
                            link.offset);
}

Module::Resolution Module::resolve_link(const ModuleLink& link, ResolveSet& visiting) {
  Module& source = *requested[link.request];
  return link.import_name ? source.resolve_export(*link.import_name, visiting) : Resolution{&source};
}

// https://tc39.es/ecma262/#sec-resolveexport
Module::Resolution Module::resolve_export(std::string_view name, ResolveSet& visiting) {
  if (!visiting.emplace(this, name).second) return {};
  check_stack(realm());
  if (const auto own = exports_.find(name); own != exports_.end()) {
    return own->second.link ? resolve_link(*own->second.link, visiting) : Resolution{this, *own->second.variable};
  }
  Resolution found;
  if (name == "default") return found;
  for (const std::size_t request : entries().star_exports) {
    Resolution next = requested[request]->resolve_export(name, visiting);
    if (next.is_ambiguous || (next.module && found.module && next != found)) return {.is_ambiguous = true};
    if (next.module) found = std::move(next);
  }
  return found;
}

// https://tc39.es/ecma262/#sec-getexportednames
void Module::collect_export_names(std::set<const Module*>& seen, std::set<std::string_view>& names) const {
  if (!seen.insert(this).second) return;
  check_stack(realm());
  for (const auto& entry : exports_) names.insert(entry.first);
  for (const std::size_t request : entries().star_exports) requested[request]->collect_export_names(seen, names);
}

// https://tc39.es/ecma262/#sec-getmodulenamespace
Value Module::namespace_object() {
  if (namespace_.is_object()) return namespace_;
  const auto made = realm().make<ModuleNamespace>(*this);
  std::set<const Module*> seen;
  std::set<std::string_view> names;
  collect_export_names(seen, names);
  for (const std::string_view name : names) {
    ResolveSet visiting;
    if (Resolution found = resolve_export(name, visiting); found.module) made->exports.emplace(name, std::move(found));
  }
  namespace_ = made.value();
  define_property(realm(), namespace_, symbols::kToStringTag, make_string(realm(), "Module"), 0);
  DUK_HOBJECT_CLEAR_EXTENSIBLE(object_of(namespace_));
  return namespace_;
}

Value Module::Resolution::read() const {
  Realm& realm = module->realm();
  return variable ? read_variable(realm, module->environment_, make_string(realm, *variable))
                  : module->namespace_object();
}

}  // namespace taskwheel::js
