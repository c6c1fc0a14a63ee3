#include "html/elements/custom_elements.h"

#include <algorithm>
#include <deque>
#include <map>

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "engine/js/errors.h"
#include "engine/js/lazy.h"
#include "engine/js/promise.h"
#include "engine/loop/job.h"
#include "engine/loop/scoped_value.h"
#include "engine/web/dom_exception.h"
#include "html/dom/document.h"
#include "html/elements/html_element.h"

namespace taskwheel::html {
namespace {

using CustomState = Element::CustomState;

struct Definition {
  std::string name;
  std::string local_name;  ///< The tag that it extends, or else its name.
  js::Value constructor;
  std::map<std::string_view, js::Value> callbacks;
  std::vector<std::string> observed_attributes;
  /// Elements being upgraded. One becomes null when `super()` has taken it.
  std::vector<js::Ref<Element>> construction_stack;
};

const std::string& custom_name_of(const Element& element) {
  const Node::RareData* rare = element.existing_rare_data();
  return rare && !rare->is_value.empty() ? rare->is_value : element.local_name();
}

class Registry {
 public:
  explicit Registry(js::Realm& realm) : realm_(realm) {}

  Definition* find(const std::string& name) {
    const auto found = definitions_.find(name);
    return found == definitions_.end() ? nullptr : &found->second;
  }

  Definition* find(const js::Value& constructor) {
    const auto found = std::find_if(definitions_.begin(), definitions_.end(),
                                    [&](const auto& each) { return each.second.constructor == constructor; });
    return found == definitions_.end() ? nullptr : &found->second;
  }

  // https://html.spec.whatwg.org/multipage/custom-elements.html#dom-customelementregistry-define
  void define(const std::string& name, const js::Value& constructor, const js::Dictionary& options) {
    if (!js::is_constructor(constructor))
      js::throw_call_error(realm_, js::describe(realm_, constructor) + " is not a constructor");
    if (!is_valid_custom_element_name(name)) js::throw_value(realm_, invalid_name_error(name));
    const auto refuse = [&](const std::string& message) {
      web::throw_dom_exception(realm_, "NotSupportedError", message);
    };
    if (find(name)) refuse("'" + name + "' has already been defined.");
    if (find(constructor)) refuse("This constructor has already been used for another name.");
    const auto extends = options.find<std::string>("extends");
    if (extends && !allow_subclasses_of(*extends))
      refuse("'" + *extends + "' is not a built-in element that can be extended.");
    if (is_defining_) refuse("Another element is being defined.");

    Definition definition = read_definition(name, extends.value_or(name), constructor);
    definitions_.emplace(name, std::move(definition));
    for_each_element(Document::of(realm_), [&](Element& each) {
      if (custom_name_of(each) == name) try_to_upgrade(each);
    });
    if (const auto waiting = when_defined_.extract(name)) waiting.mapped()->resolve(constructor);
  }

  js::Ref<js::Promise> when_defined(const std::string& name) {
    auto promise = realm_.make<js::Promise>();
    if (!is_valid_custom_element_name(name)) {
      promise->reject(invalid_name_error(name));
    } else if (const Definition* definition = find(name)) {
      promise->resolve(definition->constructor);
    } else {
      return when_defined_.try_emplace(name, promise).first->second;
    }
    return promise;
  }

  // https://html.spec.whatwg.org/multipage/custom-elements.html#enqueue-an-element-on-the-appropriate-element-queue
  void enqueue(Element& element, loop::Job reaction) {
    reactions_[&element].push_back(std::move(reaction));
    realm_.before_native_return([this, held = js::Ref(element)] { invoke_reactions(*held); });
  }

  // https://html.spec.whatwg.org/multipage/custom-elements.html#concept-upgrade-an-element
  void upgrade(Element& element, Definition& definition) {
    if (element.custom_state != CustomState::Undefined) return;
    // Queued as for a custom element, though it is not one until its constructor has returned.
    element.custom_state = CustomState::Custom;
    for (const Attribute& attribute : element.attributes())
      enqueue_attribute_reaction(element, attribute.name, nullptr, &attribute.value);
    if (element.is_connected()) enqueue_callback_reaction(element, "connectedCallback");
    element.custom_state = CustomState::Failed;

    definition.construction_stack.emplace_back(element);
    const js::Completion result = js::attempt(realm_, [&] {
      if (js::construct(realm_, definition.constructor) != element.value())
        js::throw_type_error(realm_, "A custom element's constructor must return the element.");
    });
    definition.construction_stack.pop_back();
    if (result.threw) {
      reactions_.erase(&element);
      js::throw_value(realm_, result.value);
    }
    element.custom_state = CustomState::Custom;
  }

 private:
  js::Value invalid_name_error(const std::string& name) {
    return web::make_dom_exception(
        realm_, "SyntaxError", "'" + name + "' is not a valid custom element name: it needs a hyphen and lower case.");
  }

  /// Lets `super()` work in a class that extends this tag's interface.
  bool allow_subclasses_of(const std::string& tag) {
    const js::Interface& interface = create_html_element(Document::of(realm_), tag)->interface();
    if (is_valid_custom_element_name(tag) || interface.name == std::string_view("HTMLUnknownElement")) return false;
    js::make_constructible(realm_, realm_.constructor_of(interface),
                           [](const js::Call& call) { return construct_html_element(call).value(); });
    return true;
  }

  Definition read_definition(const std::string& name, const std::string& local_name, const js::Value& constructor) {
    const ScopedValue defining(is_defining_, true);
    Definition definition{name, local_name, constructor};
    const js::Value prototype = js::get(realm_, constructor, "prototype");
    for (const char* callback :
         {"connectedCallback", "disconnectedCallback", "adoptedCallback", "attributeChangedCallback"}) {
      if (js::Value method = js::get_method(realm_, prototype, callback); method.is_object())
        definition.callbacks[callback] = std::move(method);
    }
    if (definition.callbacks.contains("attributeChangedCallback")) {
      definition.observed_attributes =
          js::Dictionary::from_js(realm_, constructor).get<std::vector<std::string>>("observedAttributes");
    }
    return definition;
  }

  void invoke_reactions(Element& element) {
    for (auto queue = reactions_.end(); (queue = reactions_.find(&element)) != reactions_.end();) {
      loop::Job reaction = std::move(queue->second.front());
      queue->second.pop_front();
      if (queue->second.empty()) reactions_.erase(queue);
      realm_.run_script([&] { reaction(); });
    }
  }

  js::Realm& realm_;
  std::map<std::string, Definition> definitions_;
  std::map<std::string, js::Ref<js::Promise>> when_defined_;
  std::unordered_map<const Element*, std::deque<loop::Job>> reactions_;
  bool is_defining_ = false;
};

Registry& registry_of(const Node& node) { return node.realm().state<Registry>(); }

Definition* definition_for(const Element& element, CustomState state) {
  Definition* definition = element.custom_state == state ? registry_of(element).find(custom_name_of(element)) : nullptr;
  return definition && definition->local_name == element.local_name() ? definition : nullptr;
}

void define_element_class(js::Realm& realm, const std::string& name, const js::Value& constructor,
                          const js::Dictionary& options) {
  realm.state<Registry>().define(name, constructor, options);
}

js::Value constructor_named(js::Realm& realm, const std::string& name) {
  const Definition* definition = realm.state<Registry>().find(name);
  return definition ? definition->constructor : js::Value();
}

const std::string* name_of_constructor(js::Realm& realm, const js::Value& constructor) {
  const Definition* definition = realm.state<Registry>().find(constructor);
  return definition ? &definition->name : nullptr;
}

js::Ref<js::Promise> when_element_defined(js::Realm& realm, const std::string& name) {
  return realm.state<Registry>().when_defined(name);
}

void upgrade_subtree(Node& root) {
  if (Element* element = as_element(&root)) try_to_upgrade(*element);
  for_each_element(root, &try_to_upgrade);
}

void define_registry(js::InterfaceBuilder& registry) {
  registry.function<&define_element_class>("define")
      .function<&constructor_named>("get")
      .function<&name_of_constructor>("getName")
      .function<&when_element_defined>("whenDefined")
      .function<&upgrade_subtree>("upgrade");
}

constexpr js::Interface kCustomElementRegistry{"CustomElementRegistry", nullptr, &define_registry};

}  // namespace

bool is_valid_custom_element_name(std::string_view name) {
  return name.find('-') != std::string_view::npos && ascii::is_lower(name[0]) && ascii::lower(name) == name &&
         name.find_first_of(" \t\n\f\r/>") == std::string_view::npos &&
         !ascii::is_one_of(name, {"annotation-xml", "color-profile", "font-face", "font-face-src", "font-face-uri",
                                  "font-face-format", "font-face-name", "missing-glyph"});
}

void customize(Element& element, std::string_view is_value) {
  if (!element.is_html() || element.custom_state != CustomState::Uncustomized ||
      !is_valid_custom_element_name(is_value))
    return;
  element.rare_data().is_value = is_value;
  element.custom_state = CustomState::Undefined;
}

js::Ref<Element> create_element_synchronously(Document& document, QualifiedName name, std::string_view is_value) {
  js::Ref<Element> plain = create_element(document, std::move(name));
  customize(*plain, is_value);
  const Definition* definition = document.window ? definition_for(*plain, CustomState::Undefined) : nullptr;
  if (!definition) return plain;

  js::Realm& realm = document.realm();
  js::Ref<Element> made;
  realm.run_script([&] {
    const js::Ref element = js::as<HtmlElement>(js::construct(realm, definition->constructor));
    if (!element || !element->attributes().empty() || element->first_child() || element->parent() ||
        element->local_name() != definition->local_name) {
      web::throw_dom_exception(
          realm, "NotSupportedError",
          "A custom element's constructor must give a new element, without attributes or children.");
    }
    made = element;
  });
  plain->custom_state = CustomState::Failed;
  return made ? made : plain;
}

void try_to_upgrade(Element& element) {
  Definition* definition = element.document().window ? definition_for(element, CustomState::Undefined) : nullptr;
  if (definition)
    registry_of(element).enqueue(element,
                                 [&element, definition] { registry_of(element).upgrade(element, *definition); });
}

void enqueue_callback_reaction(Element& element, std::string_view callback, js::Arguments arguments) {
  const Definition* definition = definition_for(element, CustomState::Custom);
  if (!definition || !definition->callbacks.contains(callback)) return;
  registry_of(element).enqueue(element, [&element, &function = definition->callbacks.at(callback),
                                         values = std::vector(arguments.begin(), arguments.end())] {
    js::call(element.realm(), function, element.value(), values);
  });
}

void enqueue_attribute_reaction(Element& element, const QualifiedName& name, const std::string* old_value,
                                const std::string* value) {
  const Definition* definition = definition_for(element, CustomState::Custom);
  if (!definition ||
      std::count(definition->observed_attributes.begin(), definition->observed_attributes.end(), name.local) == 0)
    return;
  js::Realm& realm = element.realm();
  enqueue_callback_reaction(element, "attributeChangedCallback",
                            {js::to_js(realm, name.local), js::to_js(realm, old_value), js::to_js(realm, value),
                             js::to_js(realm, null_if_empty(name.uri))});
}

// https://html.spec.whatwg.org/multipage/dom.html#html-element-constructors
js::Ref<Element> construct_html_element(const js::Call& call) {
  js::Realm& realm = call.realm();
  Definition* definition = realm.state<Registry>().find(call.new_target());
  if (!definition)
    js::throw_call_error(realm, "Illegal constructor; a class must first be given to customElements.define");
  if (definition->construction_stack.empty()) {
    js::Ref<Element> element = create_html_element(Document::of(realm), definition->local_name);
    customize(*element, definition->name);
    element->custom_state = CustomState::Custom;
    return element;
  }
  if (!definition->construction_stack.back()) js::throw_call_error(realm, "this element has already been constructed");
  return std::exchange(definition->construction_stack.back(), nullptr);
}

void define_custom_elements(js::ObjectBuilder& window) {
  js::define_lazy_property(window.realm(), window.object(), "customElements",
                           [](js::Realm& realm) { return realm.make_as<js::Cell>(kCustomElementRegistry).value(); });
  window.realm().expose(kCustomElementRegistry);
}

}  // namespace taskwheel::html
