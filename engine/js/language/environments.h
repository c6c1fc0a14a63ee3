// Duktape's environment records, extended with the dead zone, constants and imports.
//
// A variable's attributes tell its kind: writable if it can be assigned, and enumerable unless it is lexical.
#pragma once

#include "engine/js/language/code.h"

namespace taskwheel::js {

/// Where code looks names up, and where its `var` declarations go.
struct Scopes {
  duk_hobject* lexical;
  duk_hobject* variable;
};

/// The scopes of a classic script. The lexical one holds every script's top-level `let`, `const` and `class`.
Scopes global_scopes(Realm& realm);
/// The scopes of the running function.
Scopes current_scopes(Realm& realm);

Value make_environment(Realm& realm, duk_hobject* outer);
/// An environment as `with (object)` makes.
Value make_object_environment(Realm& realm, const Value& object, duk_hobject* outer);
lowering::Mutability mutability_of(lowering::TopLevelName::Kind kind);
void declare_variable(Realm& realm, const Value& environment, const Value& name, lowering::Mutability mutability);

/// A variable of another module. It must outlive every environment that imports it.
struct ImportTarget {
  Value environment;
  Value name;

  void trace(Tracer& tracer) const { tracer(environment); }
};
void declare_import(Realm& realm, const Value& environment, const Value& name, ImportTarget& target);
/// Throws in the dead zone.
Value read_variable(Realm& realm, const Value& environment, const Value& name);
bool has_variable(Realm& realm, duk_hobject* environment, const Value& name);

/// Creates the top-level names of a script or eval.
/// https://tc39.es/ecma262/#sec-globaldeclarationinstantiation
/// https://tc39.es/ecma262/#sec-evaldeclarationinstantiation
void declare_top_level_names(Realm& realm, SourceUnit& unit, Scopes scopes);

}  // namespace taskwheel::js
