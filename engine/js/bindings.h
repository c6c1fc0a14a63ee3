// Shows C++ functions to scripts. Their signatures decide the conversions (conversions.h):
//
//   const js::Interface Node::kInterface{"Node", &EventTarget::kInterface, [](js::InterfaceBuilder& node) {
//     node.readonly<&Node::parent>("parentNode")
//         .attribute<&Node::text_content, &Node::set_text_content>("textContent")
//         .method<&Node::append_child>("appendChild");
//   }};
//
// A method, getter or setter is a member function, or a free function whose first parameter takes `this`:
// as a cell, which is checked, or as a Value. A getter may also be a data member, and so may an attribute.
// These parameters take no argument: `Realm&`, `const Call&`, `Datum`, and `Arguments` for all that are left.
#pragma once

#include "engine/js/conversions.h"
#include "engine/js/function.h"
#include "engine/js/realm.h"

namespace taskwheel::js {

/// The text that a member was declared with, so that one function can serve many members.
struct Datum {
  const char* text;
};

/// The steps of `[Symbol.iterator]` on an iterator, and of the `[Symbol.species]` getter.
inline Value return_this(const Value& self) { return self; }

namespace detail {

Cell& require_receiver(const Call& call, const Interface& interface);
void require_new(const Call& call);

/// Hands out a call's arguments from left to right.
struct ArgumentReader {
  template <typename T>
  decltype(auto) next() {
    if constexpr (std::is_same_v<T, Realm>) {
      return call.realm();
    } else if constexpr (std::is_same_v<T, Call>) {
      return (call);
    } else if constexpr (std::is_same_v<T, Datum>) {
      return Datum{call.datum()};
    } else if constexpr (std::is_same_v<T, Arguments>) {
      return call.from(index);
    } else {
      return from_js<T>(call.realm(), call[index++]);
    }
  }

  template <typename T>
  [[nodiscard]] decltype(auto) receiver() const {
    if constexpr (std::is_same_v<T, Value>) {
      return call.this_value();
    } else {
      return static_cast<T&>(require_receiver(call, T::kInterface));
    }
  }

  const Call& call;
  std::size_t index = 0;
};

template <typename T>
inline constexpr bool kIsRequired =
    !std::is_same_v<T, Realm> && !std::is_same_v<T, Call> && !std::is_same_v<T, Datum> &&
    !std::is_same_v<T, Arguments> && !std::is_same_v<T, Dictionary> && !kIs<std::optional, T>;

/// Calls F. It is a constructor because only braces fix the order in which arguments are converted.
template <auto F>
struct Invocation {
  template <typename... Converted>
  explicit Invocation(Realm& realm, Converted&&... arguments) {
    if constexpr (std::is_void_v<decltype(run(std::forward<Converted>(arguments)...))>) {
      run(std::forward<Converted>(arguments)...);
    } else {
      result = to_js(realm, run(std::forward<Converted>(arguments)...));
    }
  }

  static decltype(auto) run() { return F(); }
  template <typename First, typename... Rest>
  static decltype(auto) run(First&& first, Rest&&... rest) {
    if constexpr (std::is_member_function_pointer_v<decltype(F)>) {
      return (first.*F)(std::forward<Rest>(rest)...);
    } else if constexpr (!std::is_member_object_pointer_v<decltype(F)>) {
      return F(std::forward<First>(first), std::forward<Rest>(rest)...);
    } else if constexpr (sizeof...(Rest) == 0) {
      return (first.*F);
    } else {
      ((first.*F = std::forward<Rest>(rest)), ...);
    }
  }

  Value result;
};

/// `Receiver` is void for a function that ignores `this`.
template <auto F, typename Receiver, typename... Parameters>
struct Binding {
  static constexpr int kLength = (0 + ... + kIsRequired<std::remove_cvref_t<Parameters>>);

  static Value steps(const Call& call) {
    [[maybe_unused]] ArgumentReader reader{call};
    if constexpr (std::is_void_v<Receiver>) {
      return Invocation<F>{call.realm(), reader.next<std::remove_cvref_t<Parameters>>()...}.result;
    } else {
      return Invocation<F>{call.realm(), reader.receiver<std::remove_cvref_t<Receiver>>(),
                           reader.next<std::remove_cvref_t<Parameters>>()...}
          .result;
    }
  }
};

template <auto F, typename Result, typename... Parameters>
Binding<F, void, Parameters...> function_binding(Result (*)(Parameters...));

template <auto F, typename Result, typename Receiver, typename... Parameters>
Binding<F, Receiver, Parameters...> method_binding(Result (*)(Receiver, Parameters...));
template <auto F, typename Result, typename Class, typename... Parameters>
Binding<F, Class, Parameters...> method_binding(Result (Class::*)(Parameters...));
template <auto F, typename Result, typename Class, typename... Parameters>
Binding<F, Class, Parameters...> method_binding(Result (Class::*)(Parameters...) const);
template <auto F, typename Member, typename Class>
requires(!std::is_function_v<Member>) Binding<F, Class> method_binding(Member Class::*);

template <auto F, typename Member, typename Class>
Binding<F, Class, Member> assignment_binding(Member Class::*);

template <auto F>
using FunctionBinding = decltype(function_binding<F>(F));
template <auto F>
using MethodBinding = decltype(method_binding<F>(F));

}  // namespace detail

/// Adds members to one object. A `length`, where given, replaces the count of required parameters.
class ObjectBuilder {
 public:
  ObjectBuilder(Realm& realm, Value object, Interface::Style style = Interface::Style::BuiltIn)
      : realm_(realm), object_(std::move(object)), style_(style) {}

  [[nodiscard]] Realm& realm() const { return realm_; }
  [[nodiscard]] const Value& object() const { return object_; }

  template <auto F>
  ObjectBuilder& method(Key name, int length = detail::MethodBinding<F>::kLength, const char* datum = nullptr) {
    return native(name, &detail::MethodBinding<F>::steps, length, datum);
  }

  /// As `method`, for a function that has no use for `this`.
  template <auto F>
  ObjectBuilder& function(Key name, int length = detail::FunctionBinding<F>::kLength, const char* datum = nullptr) {
    return native(name, &detail::FunctionBinding<F>::steps, length, datum);
  }

  template <auto Getter>
  ObjectBuilder& readonly(Key name, const char* datum = nullptr) {
    return accessor(name, &detail::MethodBinding<Getter>::steps, nullptr, datum);
  }

  template <auto Getter, auto Setter>
  ObjectBuilder& attribute(Key name, const char* datum = nullptr) {
    return accessor(name, &detail::MethodBinding<Getter>::steps, &detail::MethodBinding<Setter>::steps, datum);
  }

  template <auto Member>
  ObjectBuilder& attribute(Key name) {
    using Assignment = decltype(detail::assignment_binding<Member>(Member));
    return accessor(name, &detail::MethodBinding<Member>::steps, &Assignment::steps);
  }

  ObjectBuilder& native(Key name, NativeSteps steps, int length, const char* datum = nullptr);
  /// `setter` may be null.
  ObjectBuilder& accessor(Key name, NativeSteps getter, NativeSteps setter, const char* datum = nullptr);
  /// A data property with the attributes of a method.
  ObjectBuilder& property(Key name, const Value& value);

 protected:
  [[nodiscard]] bool is_web_idl() const { return style_ <= Interface::Style::Global; }

 private:
  [[nodiscard]] unsigned method_attributes(const Value& key) const {
    return is_web_idl() && !key.is_symbol() ? kPlain : kHidden;
  }

  Realm& realm_;
  Value object_;
  Interface::Style style_;
};

/// Builds an interface's prototype and constructor. The inherited functions add to the prototype.
class InterfaceBuilder : public ObjectBuilder {
 public:
  InterfaceBuilder(Realm& realm, const Interface& interface);

  [[nodiscard]] const Interface& interface() const { return interface_; }
  [[nodiscard]] const Value& prototype() const { return prototype_; }
  [[nodiscard]] const Value& constructor_object() const { return constructor_; }

  /// F makes the new object. Without this, `new` is an error.
  template <auto F>
  InterfaceBuilder& constructor(int length = detail::FunctionBinding<F>::kLength) {
    const NativeSteps steps = [](const Call& call) {
      detail::require_new(call);
      return detail::FunctionBinding<F>::steps(call);
    };
    make_constructible(realm(), constructor_, steps,
                       {length, is_web_idl(), reinterpret_cast<const char*>(&interface_)});
    return *this;
  }

  /// On both the constructor and the prototype.
  InterfaceBuilder& constant(const char* name, int value);
  /// Constants numbered from `first`.
  InterfaceBuilder& constants(std::initializer_list<const char*> names, int first = 0);

  /// Adds to the constructor.
  [[nodiscard]] ObjectBuilder statics() const;

 private:
  InterfaceBuilder(Realm& realm, const Interface& interface, Value prototype);

  const Interface& interface_;
  Value prototype_;
  Value constructor_;
};

}  // namespace taskwheel::js
