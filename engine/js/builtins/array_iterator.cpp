// https://tc39.es/ecma262/#sec-array-iterator-objects
#include "engine/js/builtins/array.h"
#include "engine/js/builtins/array_like.h"
#include "engine/js/builtins/typed_array.h"
#include "engine/js/iteration.h"

namespace taskwheel::js {
namespace {

class ArrayIterator final : public DirectIterator {
 public:
  static const Interface kInterface;

  ArrayIterator(Value array, IterationKind kind) : array_(std::move(array)), kind_(kind) {}

  std::optional<Value> step() override {
    if (array_.is_object()) {
      const ArrayLike array(realm(), array_);
      const Index length = is_typed_array(array_) ? validate_typed_array(realm(), array_)
                                                  : length_of_array_like(realm(), array.object());
      if (index_ < length) return item(array, index_++);
      array_ = {};
    }
    return std::nullopt;
  }

  void trace(Tracer& tracer) const override { tracer(array_); }

 private:
  [[nodiscard]] Value item(const ArrayLike& array, Index index) const {
    if (kind_ == IterationKind::Keys) return index;
    return kind_ == IterationKind::Values ? array.get(index) : make_array(realm(), {index, array.get(index)});
  }

  Value array_;
  IterationKind kind_;
  Index index_ = 0;
};

const Interface ArrayIterator::kInterface{"Array Iterator", &kIteratorInterface,
                                          [](InterfaceBuilder& iterator) { define_next(iterator, kInterface); },
                                          Interface::Style::Prototype};

struct ArrayValuesFunction {
  explicit ArrayValuesFunction(Realm& realm) : function(make_function(realm, "values", &steps)) {}

  static Value steps(const Call& call) {
    return make_array_iterator(call.realm(), to_object(call.realm(), coercible_this(call)), IterationKind::Values);
  }

  Value function;
};

}  // namespace

Value make_array_iterator(Realm& realm, const Value& array_like, IterationKind kind) {
  return realm.make<ArrayIterator>(array_like, kind).value();
}

const Value& array_values_function(Realm& realm) { return realm.state<ArrayValuesFunction>().function; }

void define_indexed_iterator(ObjectBuilder& prototype) {
  define_lazy_property(prototype.realm(), prototype.object(), symbols::kIterator, &array_values_function);
}

void define_value_iterator(ObjectBuilder& prototype) {
  Realm& realm = prototype.realm();
  define_indexed_iterator(prototype);
  for (const char* name : {"entries", "keys", "values", "forEach"}) {
    prototype.property(name, get(realm, intrinsic(realm, DUK_BIDX_ARRAY_PROTOTYPE), name));
  }
}

}  // namespace taskwheel::js
