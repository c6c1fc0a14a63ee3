#include "engine/js/builtins/structured_clone.h"

#include <boost/container/deque.hpp>
#include <variant>

#include "engine/js/builtins/array_like.h"
#include "engine/js/builtins/collections.h"
#include "engine/js/builtins/proxy.h"
#include "engine/js/builtins/regexp.h"
#include "engine/js/builtins/typed_array.h"

namespace taskwheel::js {
namespace {

/// An object, by its place in the graph.
enum class NodeNumber : std::size_t {};
/// A Value here is not on any heap.
using Item = std::variant<Value, std::string, NodeNumber>;

struct CloneNode {
  enum class Filling : std::uint8_t { Properties, HiddenProperties, Table };

  /// Makes the object, empty. It is given those that come before it.
  std::function<Value(Realm&, Arguments earlier)> make;
  Filling filling = Filling::Properties;
  std::vector<std::pair<Item, Item>> members;
};

Value revive_item(Realm& realm, const Item& item, Arguments objects) {
  if (const auto* text = std::get_if<std::string>(&item)) return make_string(realm, *text);
  if (const auto* number = std::get_if<NodeNumber>(&item)) return objects[static_cast<std::size_t>(*number)];
  return std::get<Value>(item);
}

/// Duktape's number for the prototype of the standard error called `name`, or else of Error.
int error_prototype_number(std::string_view name) {
  constexpr std::pair<std::string_view, int> kTypes[] = {
      {"EvalError", DUK_BIDX_EVAL_ERROR_PROTOTYPE},           {"RangeError", DUK_BIDX_RANGE_ERROR_PROTOTYPE},
      {"ReferenceError", DUK_BIDX_REFERENCE_ERROR_PROTOTYPE}, {"SyntaxError", DUK_BIDX_SYNTAX_ERROR_PROTOTYPE},
      {"TypeError", DUK_BIDX_TYPE_ERROR_PROTOTYPE},           {"URIError", DUK_BIDX_URI_ERROR_PROTOTYPE}};
  for (const auto& [type, number] : kTypes) {
    if (name == type) return number;
  }
  return DUK_BIDX_ERROR_PROTOTYPE;
}

}  // namespace

/// Flat, so that neither reading nor destroying it recurses. What was transferred comes first.
struct SerializedValue::Graph {
  boost::container::deque<CloneNode> nodes;  ///< Unlike the standard one, it allocates nothing while empty.
  std::size_t transferred_count = 0;
  Item root;
};

namespace {

class Serializer {
 public:
  Serializer(Realm& realm, SerializedValue::Graph& graph, SerializedValue::Refuse refuse)
      : realm_(realm), graph_(graph), refuse_(refuse) {}

  /// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer
  void run(const Value& value, Arguments transfer) {
    for (const Value& object : transfer) {
      if (!is_array_buffer(object) && !dynamic_cast<Transferable*>(object.cell()))
        refuse(object, "is not transferable");
      if (numbers_.find(object)) refuse(object, "is in the transfer list twice");
      add_node(object, nullptr);
    }
    graph_.transferred_count = transfer.size();
    graph_.root = serialize(value);
    for (const Value& object : transfer) {
      const auto* transferable = dynamic_cast<Transferable*>(object.cell());
      if (transferable ? transferable->is_detached() : is_detached(object)) refuse(object, "is already detached");
    }
    for (std::size_t index = 0; index < transfer.size(); ++index) {
      auto* transferable = dynamic_cast<Transferable*>(transfer[index].cell());
      graph_.nodes[index].make = alone(transferable ? transferable->transfer() : copy_buffer(transfer[index]));
      if (!transferable) detach_array_buffer(realm_, transfer[index]);
    }
  }

 private:
  using Maker = decltype(CloneNode::make);

  static Maker alone(auto revive) {
    return [revive = std::move(revive)](Realm& realm, Arguments) -> Value { return revive(realm); };
  }

  void refuse(const Value& value, const char* problem) const {
    refuse_(realm_, describe(realm_, value) + ' ' + problem + '.');
  }

  CloneNode& add_node(const Value& object, Maker make, CloneNode::Filling filling = CloneNode::Filling::Properties) {
    numbers_.set(object, graph_.nodes.size());
    return graph_.nodes.emplace_back(CloneNode{std::move(make), filling});
  }

  Item serialize(const Value& value) {
    if (value.is_symbol()) refuse(value, "could not be cloned");
    if (value.is_string()) return to_string(realm_, value);
    if (!value.is_object()) return value;
    if (!numbers_.find(value)) {
      check_stack(realm_);
      serialize_object(value);
    }
    return NodeNumber{static_cast<std::size_t>(numbers_.find(value)->as_number())};
  }

  void serialize_object(const Value& object) {
    if (class_of(object) == DUK_HOBJECT_CLASS_ARRAY) {
      const Index length = length_of_array_like(realm_, object);
      serialize_properties(object,
                           add_node(object, alone([length](Realm& realm) { return array_create(realm, length); })));
    } else if (class_of(object) == DUK_HOBJECT_CLASS_OBJECT && !is_proxy(object) && !object.cell()) {
      serialize_properties(object, add_node(object, alone([](Realm& realm) { return make_object(realm); })));
    } else if (const auto* map = as<Map>(object)) {
      serialize_table(*map);
    } else if (const auto* set = as<Set>(object)) {
      serialize_table(*set);
    } else if (class_of(object) == DUK_HOBJECT_CLASS_ERROR && !object.cell()) {
      serialize_error(object);
    } else if (is_array_buffer_view(object)) {
      const ViewLayout layout = layout_of_view(object);
      const Item buffer = serialize(buffer_of_view(realm_, object));
      add_node(object, [=](Realm& realm, Arguments earlier) {
        return make_view(realm, revive_item(realm, buffer, earlier), layout);
      });
    } else {
      add_node(object, alone(serialize_leaf(object)));
    }
  }

  /// For an object that refers to no other.
  Reviver serialize_leaf(const Value& object) {
    if (const auto* serializable = dynamic_cast<Serializable*>(object.cell())) return serializable->serialize();
    if (const RegExpSource* source = regexp_source(object)) {
      return [pattern = to_string(realm_, source->pattern), flags = to_string(realm_, source->flags)](Realm& realm) {
        return regexp_create(realm, make_string(realm, pattern), make_string(realm, flags));
      };
    }
    switch (class_of(object)) {
      case DUK_HOBJECT_CLASS_BOOLEAN:
      case DUK_HOBJECT_CLASS_NUMBER:
      case DUK_HOBJECT_CLASS_STRING:
        return [data = serialize(primitive_data(realm_, object))](Realm& realm) {
          return to_object(realm, revive_item(realm, data, {}));
        };
      case DUK_HOBJECT_CLASS_DATE:
        return [time = primitive_data(realm_, object)](Realm& realm) {
          return construct(realm, intrinsic(realm, DUK_BIDX_DATE_CONSTRUCTOR), {time});
        };
      case DUK_HOBJECT_CLASS_ARRAYBUFFER:
        if (is_detached(object)) refuse(object, "is detached and could not be cloned");
        return copy_buffer(object);
      default: refuse(object, "could not be cloned"); return nullptr;
    }
  }

  static Reviver copy_buffer(const Value& buffer) {
    const auto bytes = buffer_bytes(buffer);
    return [copy = std::vector(bytes.begin(), bytes.end())](Realm& realm) { return make_array_buffer(realm, copy); };
  }

  void serialize_properties(const Value& object, CloneNode& node) {
    for (const Value& key : enumerable_own_keys(realm_, object)) {
      // A getter may have deleted it.
      if (get_own_property(realm_, object, key))
        node.members.emplace_back(serialize(key), serialize(get(realm_, object, key)));
    }
  }

  template <typename T>
  void serialize_table(const T& collection) {
    CloneNode& node = add_node(collection.value(), alone([](Realm& realm) { return realm.make<T>().value(); }),
                               CloneNode::Filling::Table);
    const ValueTable snapshot = collection.table;
    for (ValueTable::Cursor cursor; const auto* entry = snapshot.next(cursor);) {
      Item key = serialize(entry->key);
      node.members.emplace_back(std::move(key), serialize(entry->value));
    }
  }

  void serialize_error(const Value& error) {
    const Value name = get(realm_, error, "name");
    const auto make = [prototype = error_prototype_number(name.is_string() ? bytes_of(name) : "")](Realm& realm) {
      Value copy = make_object(realm, intrinsic(realm, prototype));
      DUK_HOBJECT_SET_CLASS_NUMBER(object_of(copy), DUK_HOBJECT_CLASS_ERROR);
      return copy;
    };
    CloneNode& node = add_node(error, alone(make), CloneNode::Filling::HiddenProperties);
    const auto own_value = [&](const char* key) {
      return get_own_property(realm_, error, make_string(realm_, key)).value_or(PropertyDescriptor{}).value;
    };
    const auto add = [&](const char* key, const Value& value) {
      node.members.emplace_back(std::string(key), serialize(value));
    };
    if (const auto message = own_value("message")) add("message", to_string_value(realm_, *message));
    if (const Value stack = get(realm_, error, "stack"); stack.is_string()) add("stack", stack);
    if (const auto cause = own_value("cause")) add("cause", *cause);
  }

  Realm& realm_;
  SerializedValue::Graph& graph_;
  SerializedValue::Refuse refuse_;
  ValueTable numbers_;
};

}  // namespace

SerializedValue::SerializedValue(Realm& realm, const Value& value, Arguments transfer, Refuse refuse) {
  auto graph = std::make_shared<Graph>();
  Serializer(realm, *graph, refuse).run(value, transfer);
  graph_ = std::move(graph);
}

SerializedValue::Deserialized SerializedValue::deserialize(Realm& realm) const {
  std::vector<Value> objects;
  objects.reserve(graph_->nodes.size());
  for (const CloneNode& node : graph_->nodes) objects.push_back(node.make(realm, objects));
  for (std::size_t index = 0; index < objects.size(); ++index) {
    const CloneNode& node = graph_->nodes[index];
    for (const auto& member : node.members) {
      const Value key = revive_item(realm, member.first, objects);
      const Value value = revive_item(realm, member.second, objects);
      if (node.filling == CloneNode::Filling::Table) {
        static_cast<Collection*>(objects[index].cell())->table.set(key, value);
      } else {
        define_property(realm, objects[index], key, value,
                        node.filling == CloneNode::Filling::Properties ? kPlain : kHidden);
      }
    }
  }
  Value root = revive_item(realm, graph_->root, objects);
  objects.resize(graph_->transferred_count);
  return {std::move(root), std::move(objects)};
}

}  // namespace taskwheel::js
