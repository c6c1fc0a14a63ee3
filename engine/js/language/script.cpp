#include "engine/js/language/script.h"

#include "engine/js/errors.h"
#include "engine/js/stack.h"

namespace taskwheel::js {

void install_language(Realm& /*realm*/) {}

Value evaluate_script(Realm& realm, Source source) {
  push(realm, Key(source.text));
  push(realm, Key(source.start.url));
  duk_compile(realm.thread(), 0);
  return call(realm, pop(realm), realm.global());
}

Value compile_function(Realm& realm, std::string_view name, std::string_view parameters, Source body,
                       Arguments scopes) {
  std::string text = "(function () {";
  for (std::size_t index = 0; index < scopes.size(); ++index) text += "with (this[" + std::to_string(index) + "]) ";
  text += "return function " + std::string(name) + "(" + std::string(parameters) + ") {" + body.text + "\n}})";
  return call(realm, evaluate_script(realm, {text, body.start}), make_array(realm, scopes));
}

ExceptionDetails describe_exception(Realm& realm, const Value& exception) {
  ExceptionDetails details;
  attempt(realm, [&] { details.message = to_string(realm, exception); });
  return details;
}

}  // namespace taskwheel::js
