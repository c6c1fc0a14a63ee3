#include "engine/js/inspect.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "engine/js/builtins/builtins.h"
#include "engine/js/builtins/collections.h"
#include "engine/js/builtins/proxy.h"
#include "engine/js/builtins/regexp.h"
#include "engine/js/builtins/support.h"
#include "engine/js/builtins/typed_array.h"
#include "engine/js/exotic.h"
#include "engine/js/inspect_layout.h"
#include "engine/js/language/code.h"
#include "engine/js/promise.h"

namespace taskwheel::js {
namespace {

constexpr Index kMostItemsShown = 100;

std::string count_of(Index count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// The array index that `key` is, or -1.
Index index_of_key(const Value& key) {
  const std::uint32_t index = DUK_HSTRING_GET_ARRIDX_FAST(string_of(key));
  return index == DUK_HSTRING_NO_ARRAY_INDEX ? Index{-1} : index;
}

/// Visits `object` and its prototypes, up to the first proxy, until `visit` returns true.
void walk_prototypes(Realm& realm, Value object, FunctionRef<bool(const Value&)> visit) {
  while (object.is_object() && !is_proxy(object) && !visit(object)) object = prototype_slot(realm, object);
}

/// A property's value, if finding it runs no script.
Value peek_property(Realm& realm, const Value& object, Key name) {
  std::optional<PropertyDescriptor> found;
  walk_prototypes(realm, object, [&](const Value& each) {
    return (found = get_own_property(realm, each, name.value(realm))).has_value();
  });
  return found ? found->stored_value() : Value();
}

std::string peek_text(Realm& realm, const Value& object, Key name) {
  const Value text = peek_property(realm, object, name);
  return text.is_string() ? to_string(realm, text) : "";
}

/// The name of the nearest named class that `object` is an instance of, or nothing.
std::string class_name_of(Realm& realm, const Value& object) {
  std::string name;
  walk_prototypes(realm, prototype_slot(realm, object), [&](const Value& prototype) {
    const Value constructor = peek_property(realm, prototype, "constructor");
    if (peek_property(realm, constructor, "prototype") == prototype) name = peek_text(realm, constructor, "name");
    return !name.empty();
  });
  return name;
}

bool is_error_like(Realm& realm, const Value& object) {
  return class_of(object) == DUK_HOBJECT_CLASS_ERROR ||
         duk_hobject_prototype_chain_contains(realm.thread(), object_of(object)->prototype,
                                              realm.thread()->builtins[DUK_BIDX_ERROR_PROTOTYPE], 1);
}

class Inspector {
 public:
  Inspector(Realm& realm, InspectOptions options) : realm_(realm), options_(options) {}

  std::string show(const Value& value) {
    if (!value.is_object()) return show_primitive(value);
    check_stack(realm_);
    if (is_proxy(value)) {
      const Value target = proxy_target(realm_, value);
      return target.is_null() ? "<Revoked Proxy>" : "Proxy(" + show(target) + ")";
    }
    if (std::ranges::count(ancestors_, value) > 0) {
      if (reference_number(value) == 0) referenced_.push_back(value);
      return fmt::format("[Circular *{}]", reference_number(value));
    }
    if (auto text = value.cell() ? value.cell()->inspect() : std::nullopt)
      return indent_following_lines(*text, indentation_);
    if (const Value custom = ask_object(value); custom != value)
      return custom.is_string() ? indent_following_lines(to_string(realm_, custom), indentation_) : show(custom);
    // A window has hundreds of properties, and is nearly always logged only to see what `this` is.
    if (value == realm_.global() && value.cell()) return std::string(value.cell()->interface().name) + " {…}";
    return show_object(value);
  }

 private:
  /// What `object` would rather be shown as, or else itself.
  Value ask_object(const Value& object) {
    if (!realm_.state<InspectRules>().asks_objects) return object;
    // Duktape's spelling of a registered symbol.
    const Value method = get(realm_, object, "\x80nodejs.util.inspect.custom");
    if (!is_callable(method) || get_own_property(realm_, object, make_string(realm_, "constructor"))) return object;
    return call(realm_, method, object, {options_.depth - static_cast<int>(ancestors_.size()), make_object(realm_)});
  }

  /// What kind of object this is, before looking at what it holds.
  struct Shape {
    std::string name = "Object";  ///< Stands in for a missing class name.
    std::string size;             ///< Such as "(2)".
    std::string atom;             ///< What a function, date or the like is shown as.
    std::optional<Index> length;  ///< Of a list, whose indices are then not among `keys`.
    std::vector<Value> keys;
  };

  [[nodiscard]] Index depth() const { return std::ssize(ancestors_); }

  [[nodiscard]] Index reference_number(const Value& object) const {
    const auto found = std::ranges::find(referenced_, object);
    return found == referenced_.end() ? 0 : found - referenced_.begin() + 1;
  }

  [[nodiscard]] std::string show_primitive(const Value& value) const {
    if (same_value(value, -0.0)) return "-0";
    if (!value.is_string()) return describe(realm_, value);
    // A long string is split after each of its line breaks.
    const std::string text = to_string(realm_, value);
    if (string_length(value) + indentation_ + 4 <= static_cast<std::size_t>(options_.line_length))
      return quote_string(text);
    std::string lines;
    for (std::string_view rest = text; !rest.empty();) {
      const std::size_t length = std::min(rest.find('\n'), rest.size() - 1) + 1;
      lines += (lines.empty() ? "" : " +\n") + quote_string(rest.substr(0, length));
      rest.remove_prefix(length);
    }
    return lines.empty() ? "''" : indent_following_lines(lines, indentation_ + 2);
  }

  std::string show_nested(const Value& value) {
    indentation_ += 2;
    std::string text = show(value);
    indentation_ -= 2;
    return text;
  }

  std::string show_object(const Value& object) {
    const Shape shape = shape_of(object);
    if (!shape.atom.empty() && shape.keys.empty() && !has_error_details(object)) return shape.atom;
    const std::string title = title_of(object, shape);
    Listing listing{.heading = shape.atom.empty() ? title : shape.atom, .is_list = shape.length.has_value()};
    if (listing.heading == "Object" || listing.heading == "Array" + shape.size) listing.heading.clear();

    const Index own_depth = depth();
    const bool is_empty = shape.keys.empty() && shape.length.value_or(0) == 0 && !has_contents(object);
    if (is_empty) return lay_out(listing, 0, 0, true);
    if (own_depth > options_.depth) {
      const std::string brief = title_of(object, {.name = shape.name});
      return brief.starts_with('[') ? brief : '[' + brief + ']';
    }

    latest_depth_ = own_depth;
    ancestors_.push_back(object);
    if (shape.length) add_elements(object, *shape.length, listing);
    add_contents(object, listing.entries);
    for (const Value& key : shape.keys) listing.entries.push_back(show_key(key) + ": " + show_property(object, key));
    if (is_error_like(realm_, object)) add_error_details(object, listing.entries);
    ancestors_.pop_back();

    if (const Index number = reference_number(object)) {
      listing.heading = fmt::format("<ref *{}>{}{}", number, listing.heading.empty() ? "" : " ", listing.heading);
    }
    constexpr Index kMostLevelsOnOneLine = 3;
    return lay_out(listing, indentation_, options_.line_length, latest_depth_ - own_depth < kMostLevelsOnOneLine);
  }

  [[nodiscard]] std::string title_of(const Value& object, const Shape& shape) const {
    if (class_of(object) == DUK_HOBJECT_CLASS_ARGUMENTS) return "[Arguments]";
    if (collection_iterator(object)) return fmt::format("[{}]", object.cell()->interface().name);
    const std::string name = class_name_of(realm_, object);
    std::string title = prototype_slot(realm_, object).is_null() ? '[' + shape.name + shape.size + ": null prototype]"
                                                                 : (name.empty() ? shape.name : name) + shape.size;
    const std::string tag = is_typed_array(object) ? shape.name : peek_text(realm_, object, symbols::kToStringTag);
    if (!tag.empty() && title.find(tag) == std::string::npos) title += " [" + tag + ']';
    return title;
  }

  Shape shape_of(const Value& object) {
    Shape shape;
    if (class_of(object) == DUK_HOBJECT_CLASS_ARRAY) {
      shape = {.name = "Array", .length = length_of_array_like(realm_, object)};
    } else if (is_typed_array(object)) {
      shape = {.name = std::string(layout_of_view(object).type),
               .length = is_detached(object) ? 0 : validate_typed_array(realm_, object)};
    } else if (class_of(object) == DUK_HOBJECT_CLASS_ARGUMENTS) {
      const Value length = peek_property(realm_, object, "length");
      shape = {.length = length.is_number() ? to_length(realm_, length) : 0};
    } else if (object.header()->is_exotic_cell) {
      if (const Index length = static_cast<ExoticCell*>(object.cell())->length()) shape.length = length;
    } else {
      shape.atom = atom_of(object);
    }
    if (const Collection* collection = iterable_collection(object))
      shape.size = fmt::format("({})", collection->table.size());
    if (shape.length) shape.size = fmt::format("({})", *shape.length);

    // Listing a long typed array's keys would take far longer than showing it.
    if (!is_typed_array(object) || shape.length <= kMostItemsShown) shape.keys = own_property_keys(realm_, object);
    const bool shows_indices = shape.length || class_of(object) == DUK_HOBJECT_CLASS_STRING;
    std::erase_if(shape.keys, [&](const Value& key) {
      return (shows_indices && index_of_key(key) >= 0) || !is_own_enumerable(realm_, object, key) ||
             repeats_stack(object, key, shape.atom);
    });
    return shape;
  }

  static const Collection* iterable_collection(const Value& object) {
    return as<Map>(object) ? static_cast<Collection*>(as<Map>(object)) : as<Set>(object);
  }

  static const CollectionIterator* collection_iterator(const Value& object) {
    return dynamic_cast<const CollectionIterator*>(object.cell());
  }

  // Objects that are shown as one piece of text.

  std::string atom_of(const Value& object) {
    if (is_callable(object)) return show_function(object);
    if (is_error_like(realm_, object)) return show_error(object);
    if (const RegExpSource* source = regexp_source(object)) return to_string(realm_, regexp_text(realm_, *source));
    const auto boxed = [&](const char* type) {
      return fmt::format("[{}: {}]", type, show_primitive(primitive_data(realm_, object)));
    };
    switch (class_of(object)) {
      case DUK_HOBJECT_CLASS_BOOLEAN: return boxed("Boolean");
      case DUK_HOBJECT_CLASS_NUMBER: return boxed("Number");
      case DUK_HOBJECT_CLASS_STRING: return boxed("String");
      case DUK_HOBJECT_CLASS_SYMBOL: return boxed("Symbol");
      case DUK_HOBJECT_CLASS_DATE: return iso_date_text(primitive_data(realm_, object).as_number());
      default: return "";
    }
  }

  [[nodiscard]] std::string show_function(const Value& function) const {
    const std::string name = peek_text(realm_, function, "name");
    const FunctionCode* code = code_of_function(realm_, object_of(function));
    if (code && (code->info.kind == lowering::FunctionKind::BaseConstructor ||
                 code->info.kind == lowering::FunctionKind::DerivedConstructor)) {
      const std::string parent = peek_text(realm_, prototype_slot(realm_, function), "name");
      return fmt::format("[class {}{}]", name.empty() ? "(anonymous)" : name,
                         parent.empty() ? "" : " extends " + parent);
    }
    const std::string kind = peek_text(realm_, function, symbols::kToStringTag);
    return fmt::format("[{}{}]", kind.empty() ? "Function" : kind, name.empty() ? " (anonymous)" : ": " + name);
  }

  [[nodiscard]] std::string text_of_property(const Value& object, const char* name) const {
    const Completion read = attempt(realm_, [&] { return get(realm_, object, name); });
    return !read.threw && read.value.is_string() ? to_string(realm_, read.value) : "";
  }

  [[nodiscard]] std::string show_error(const Value& error) const {
    std::string text = text_of_property(error, "stack");
    if (text.empty()) {
      const std::string message = text_of_property(error, "message");
      text = text_of_property(error, "name") + (message.empty() ? "" : ": ") + message;
    }
    // A subclass that sets no name of its own.
    const std::string class_name = class_name_of(realm_, error);
    const std::size_t name_length = std::min(text.find_first_of(":\n"), text.size());
    if (class_name.ends_with("Error") && class_name.ends_with(text.substr(0, name_length)))
      text.replace(0, name_length, class_name);
    if (text.find("\n    at ") == std::string::npos) text = '[' + text + ']';
    return indent_following_lines(text, indentation_);
  }

  [[nodiscard]] bool repeats_stack(const Value& object, const Value& key, const std::string& stack) const {
    const std::string_view name = bytes_of(key);
    return (name == "name" || name == "message" || name == "stack") && is_error_like(realm_, object) &&
           stack.find(peek_text(realm_, object, key)) != std::string::npos;
  }

  /// The keys that an error's constructor sets, unless they will be shown as ordinary properties.
  [[nodiscard]] std::vector<Value> error_detail_keys(const Value& error) const {
    std::vector<Value> keys{make_string(realm_, "cause"), make_string(realm_, "errors")};
    std::erase_if(keys, [&](const Value& key) {
      const auto found = get_own_property(realm_, error, key);
      return !found || found->is_enumerable();
    });
    return keys;
  }

  [[nodiscard]] bool has_error_details(const Value& object) const {
    return is_error_like(realm_, object) && !error_detail_keys(object).empty();
  }

  void add_error_details(const Value& error, std::vector<std::string>& entries) {
    for (const Value& key : error_detail_keys(error))
      entries.push_back('[' + show_key(key) + "]: " + show_property(error, key));
  }

  // Properties.

  [[nodiscard]] std::string show_key(const Value& key) const {
    if (key.is_symbol()) return describe(realm_, key);
    const std::string text = to_string(realm_, key);
    const bool is_identifier =
        !text.empty() && !std::isdigit(static_cast<unsigned char>(text[0])) &&
        std::ranges::all_of(text, [](unsigned char each) { return std::isalnum(each) || each == '_'; });
    return is_identifier ? text : quote_string(text);
  }

  std::string show_property(const Value& object, const Value& key) {
    const PropertyDescriptor property = get_own_property(realm_, object, key).value_or(PropertyDescriptor{});
    // A Web IDL object's own attribute, such as an event's `isTrusted`.
    if (object.cell() && property.getter().is_object() && DUK_HOBJECT_IS_NATFUNC(object_of(property.getter())) &&
        object != realm_.global()) {
      const Completion read = attempt(realm_, [&] { return call(realm_, property.getter(), object); });
      if (!read.threw) return show_nested(read.value);
    }
    if (property.getter().is_object()) return property.setter().is_object() ? "[Getter/Setter]" : "[Getter]";
    return property.setter().is_object() ? "[Setter]" : show_nested(property.stored_value());
  }

  void add_elements(const Value& list, Index length, Listing& listing) {
    listing.is_numeric = true;
    std::vector<Value> keys;  // Listed only once a hole is met, to find its end.
    Index index = 0;
    while (index < length && std::ssize(listing.entries) < kMostItemsShown) {
      const Value key = to_string_value(realm_, index);
      const auto element = get_own_property(realm_, list, key);
      listing.is_numeric = listing.is_numeric && element && element->stored_value().is_number();
      if (element) {
        listing.entries.push_back(show_property(list, key));
        ++index;
        continue;
      }
      if (keys.empty()) keys = own_property_keys(realm_, list);
      const auto next = std::ranges::find_if(keys, [&](const Value& each) { return index_of_key(each) > index; });
      const Index end = next == keys.end() ? length : std::min(index_of_key(*next), length);
      listing.entries.push_back('<' + count_of(end - index, "empty item") + '>');
      index = end;
    }
    listing.element_count = listing.entries.size();
    add_remainder(length - index, listing.entries);
  }

  static void add_remainder(Index count, std::vector<std::string>& entries) {
    if (count > 0) entries.push_back("... " + count_of(count, "more item"));
  }

  // What is not in properties.

  [[nodiscard]] bool has_contents(const Value& object) const {
    if (const Collection* collection = iterable_collection(object)) return collection->table.size() > 0;
    return collection_iterator(object) || as<Promise>(object) || as<WeakMap>(object) || as<WeakSet>(object) ||
           is_array_buffer(object) || class_of(object) == DUK_HOBJECT_CLASS_DATAVIEW || has_error_details(object) ||
           !attributes_of(object).empty();
  }

  void add_contents(const Value& object, std::vector<std::string>& entries) {
    if (const Collection* collection = iterable_collection(object)) {
      add_table(collection->table, as<Map>(object) != nullptr, entries);
    } else if (const CollectionIterator* iterator = collection_iterator(object)) {
      const std::vector<Value> items = iterator->remaining_items();
      for (Index at = 0; at < std::min(std::ssize(items), kMostItemsShown); ++at)
        entries.push_back(show_nested(items[at]));
      add_remainder(std::ssize(items) - kMostItemsShown, entries);
    } else if (const auto* promise = as<Promise>(object)) {
      const char* mark = promise->state() == Promise::State::Rejected ? "<rejected> " : "";
      entries.push_back(promise->state() == Promise::State::Pending ? "<pending>"
                                                                    : mark + show_nested(promise->result()));
    } else if (as<WeakMap>(object) || as<WeakSet>(object)) {
      entries.emplace_back("<items unknown>");
    } else if (is_array_buffer(object)) {
      entries.push_back(is_detached(object) ? "(detached)"
                                            : "[Uint8Contents]: <" + show_bytes(buffer_bytes(object)) + '>');
      entries.push_back(fmt::format("[byteLength]: {}", buffer_bytes(object).size()));
    } else if (class_of(object) == DUK_HOBJECT_CLASS_DATAVIEW) {
      entries.push_back(fmt::format("[byteLength]: {}", layout_of_view(object).byte_length));
      entries.push_back(fmt::format("[byteOffset]: {}", layout_of_view(object).byte_offset));
      entries.push_back("[buffer]: " + show_nested(buffer_of_view(realm_, object)));
    }
    for (const auto& [key, getter] : attributes_of(object)) {
      const Completion read = attempt(realm_, [&, &getter = getter] { return call(realm_, getter, object); });
      if (!read.threw) entries.push_back(show_key(key) + ": " + show_nested(read.value));
    }
  }

  void add_table(const ValueTable& table, bool has_values, std::vector<std::string>& entries) {
    Index left = static_cast<Index>(table.size());
    for (ValueTable::Cursor cursor; const auto* found = table.next(cursor); --left) {
      if (std::ssize(entries) == kMostItemsShown) return add_remainder(left, entries);
      const ValueTable::Entry entry = *found;
      entries.push_back(show_nested(entry.key));
      if (has_values) entries.back() += " => " + show_nested(entry.value);
    }
  }

  static std::string show_bytes(std::span<const std::uint8_t> bytes) {
    std::string text;
    const Index shown = std::min<Index>(std::ssize(bytes), kMostItemsShown);
    for (const std::uint8_t byte : bytes.first(shown)) text += fmt::format("{}{:02x}", text.empty() ? "" : " ", byte);
    return shown < std::ssize(bytes) ? text + " ... " + count_of(std::ssize(bytes) - shown, "more byte") : text;
  }

  /// The keys and native getters of a Web IDL object's attributes. A collection shows its items instead.
  [[nodiscard]] std::vector<std::pair<Value, Value>> attributes_of(const Value& object) const {
    std::vector<std::pair<Value, Value>> attributes;
    if (!object.cell() || object.header()->is_exotic_cell ||
        object.cell()->interface().style != Interface::Style::WebIdl || is_callable(object) ||
        is_error_like(realm_, object)) {
      return attributes;
    }
    walk_prototypes(realm_, prototype_slot(realm_, object), [&](const Value& prototype) {
      for (const Value& key : enumerable_own_keys(realm_, prototype)) {
        const Value getter = get_own_property(realm_, prototype, key).value_or(PropertyDescriptor{}).getter();
        if (getter.is_object() && DUK_HOBJECT_IS_NATFUNC(object_of(getter))) attributes.emplace_back(key, getter);
      }
      return false;
    });
    return attributes;
  }

  Realm& realm_;
  InspectOptions options_;
  std::vector<Value> ancestors_;
  std::vector<Value> referenced_;  ///< Those that a cycle leads back to.
  std::size_t indentation_ = 0;
  Index latest_depth_ = 0;  ///< Of the object most recently opened.
};

}  // namespace

std::string inspect(Realm& realm, const Value& value, InspectOptions options) {
  return Inspector(realm, options).show(value);
}

}  // namespace taskwheel::js
