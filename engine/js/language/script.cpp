#include "engine/js/language/script.h"

#include "engine/js/language/dynamic_code.h"
#include "engine/js/language/error_positions.h"
#include "engine/js/language/functions.h"

namespace taskwheel::js {

void install_language(Realm& realm) {
  install_function_prototype(realm);
  install_dynamic_code(realm);
  install_stack_traces(realm);
}

// https://tc39.es/ecma262/#sec-runtime-semantics-scriptevaluation
Value evaluate_script(Realm& realm, Source source) {
  return run_top_level(realm, *realm.make<SourceUnit>(std::move(source)), {}, global_scopes(realm));
}

Value compile_function(Realm& realm, std::string_view name, std::string_view parameters, Source body,
                       Arguments scopes) {
  std::string text = "function " + std::string(name) + "(" + std::string(parameters);
  const std::size_t parameters_end = text.size();
  text += ") {\n";
  const auto body_start = static_cast<lowering::Offset>(text.size());
  text += body.text + "\n}";

  Value scope = value_of(realm, global_scopes(realm).lexical);
  for (const Value& object : scopes) scope = make_object_environment(realm, object, object_of(scope));
  return evaluate_function_source(
      realm, *realm.make<SourceUnit>(Source{std::move(text), std::move(body.start), body.is_builtin}, body_start),
      parameters_end, object_of(scope));
}

}  // namespace taskwheel::js
