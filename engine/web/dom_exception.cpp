#include "engine/web/dom_exception.h"

#include "engine/js/bindings.h"
#include "engine/js/errors.h"

namespace taskwheel::web {
namespace {

struct LegacyCode {
  const char* constant;
  std::string_view name;
};

/// Numbered from 1.
constexpr LegacyCode kLegacyCodes[] = {
    {"INDEX_SIZE_ERR", "IndexSizeError"},
    {"DOMSTRING_SIZE_ERR", {}},
    {"HIERARCHY_REQUEST_ERR", "HierarchyRequestError"},
    {"WRONG_DOCUMENT_ERR", "WrongDocumentError"},
    {"INVALID_CHARACTER_ERR", "InvalidCharacterError"},
    {"NO_DATA_ALLOWED_ERR", {}},
    {"NO_MODIFICATION_ALLOWED_ERR", "NoModificationAllowedError"},
    {"NOT_FOUND_ERR", "NotFoundError"},
    {"NOT_SUPPORTED_ERR", "NotSupportedError"},
    {"INUSE_ATTRIBUTE_ERR", "InUseAttributeError"},
    {"INVALID_STATE_ERR", "InvalidStateError"},
    {"SYNTAX_ERR", "SyntaxError"},
    {"INVALID_MODIFICATION_ERR", "InvalidModificationError"},
    {"NAMESPACE_ERR", "NamespaceError"},
    {"INVALID_ACCESS_ERR", "InvalidAccessError"},
    {"VALIDATION_ERR", {}},
    {"TYPE_MISMATCH_ERR", "TypeMismatchError"},
    {"SECURITY_ERR", "SecurityError"},
    {"NETWORK_ERR", "NetworkError"},
    {"ABORT_ERR", "AbortError"},
    {"URL_MISMATCH_ERR", "URLMismatchError"},
    {"QUOTA_EXCEEDED_ERR", "QuotaExceededError"},
    {"TIMEOUT_ERR", "TimeoutError"},
    {"INVALID_NODE_TYPE_ERR", "InvalidNodeTypeError"},
    {"DATA_CLONE_ERR", "DataCloneError"},
};

int legacy_code(const DomException& exception) {
  for (const LegacyCode& code : kLegacyCodes) {
    if (!code.name.empty() && code.name == exception.name) return static_cast<int>(&code - kLegacyCodes) + 1;
  }
  return 0;
}

js::Value construct_dom_exception(js::Realm& realm, const std::optional<std::string>& message,
                                  const std::optional<std::string>& name) {
  return make_dom_exception(realm, name.value_or("Error"), message.value_or(""));
}

void define_dom_exception(js::InterfaceBuilder& exception) {
  js::Realm& realm = exception.realm();
  js::set_prototype_slot(realm, exception.prototype(),
                         js::prototype_slot(realm, js::make_error(realm, js::ErrorType::Error, "")));
  exception.constructor<&construct_dom_exception>()
      .readonly<&DomException::name>("name")
      .readonly<&DomException::message>("message")
      .readonly<&legacy_code>("code");
  int number = 0;
  for (const LegacyCode& code : kLegacyCodes) exception.constant(code.constant, ++number);
}

}  // namespace

const js::Interface DomException::kInterface{"DOMException", nullptr, &define_dom_exception};

js::Reviver DomException::serialize() const {
  return [name = name, message = message](js::Realm& realm) { return make_dom_exception(realm, name, message); };
}

js::Value make_dom_exception(js::Realm& realm, std::string_view name, std::string_view message) {
  // Built on a real error, which records where it was made.
  js::Value error = js::make_error(realm, js::ErrorType::Error, message);
  js::delete_property(realm, error, "message");
  js::set_prototype_slot(realm, error, realm.prototype_of(DomException::kInterface));
  realm.attach<DomException>(error, name, message);
  return error;
}

void throw_dom_exception(js::Realm& realm, std::string_view name, std::string_view message) {
  js::throw_value(realm, make_dom_exception(realm, name, message));
}

}  // namespace taskwheel::web
