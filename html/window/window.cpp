#include "html/window/window.h"

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "engine/web/dom_exception.h"
#include "engine/web/messaging/window_messaging.h"
#include "engine/web/navigator.h"
#include "engine/web/scheduling/idle_callbacks.h"
#include "engine/web/web_idl.h"
#include "html/dom/attr.h"
#include "html/dom/character_data.h"
#include "html/dom/collections.h"
#include "html/dom/document.h"
#include "html/dom/mutation_observer.h"
#include "html/dom/token_list.h"
#include "html/dom/traversal.h"
#include "html/elements/custom_elements.h"
#include "html/elements/event_handlers.h"
#include "html/elements/form_entries.h"
#include "html/elements/html_element.h"
#include "html/elements/style_sheet_elements.h"
#include "html/input/focus.h"
#include "html/input/mouse.h"
#include "html/input/ui_events.h"
#include "html/parser/dom_parser.h"
#include "html/rendering/frames.h"
#include "html/rendering/geometry.h"
#include "html/rendering/view.h"
#include "html/window/document_loader.h"
#include "html/window/history.h"
#include "html/window/storage.h"

namespace taskwheel::html {
namespace {

/// Sits on the window's prototype chain, and makes `<p id=name>` a global.
/// https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object
class WindowProperties final : public js::ExoticCell {
 public:
  static constexpr js::Interface kInterface{"WindowProperties", &web::EventTarget::kInterface, nullptr,
                                            js::Interface::Style::Prototype};

  [[nodiscard]] Names names() const override { return Names::Hidden; }

  std::optional<js::Value> named_property(const std::string& name) override {
    const auto is_named = [name](const Element& element) {
      return element.attribute_or_empty("id") == name ||
             (element.attribute_or_empty("name") == name &&
              ascii::is_one_of(element.local_name(), {"embed", "form", "img", "object"}));
    };
    Document& document = Document::of(realm());
    Element* found = nullptr;
    for (const std::string_view attribute : {"id", "name"}) {
      const auto* elements = document.index_for(attribute).find(name);
      if (!elements) continue;
      for (Element* element : *elements) {
        if (element == found || !is_named(*element)) continue;
        if (found) return make_descendant_collection(document, Dependence::Attributes, is_named).value();
        found = element;
      }
    }
    return found ? std::optional(found->value()) : std::nullopt;
  }
};

js::Value current_event_of(const js::Call& call) {
  const web::Event* event = Window::of(call.realm()).current_event;
  return event ? event->value() : js::Value();
}

/// Nobody is there to answer a dialog, so it is mentioned and dismissed.
js::Value show_dialog(Window& window, js::Datum kind, const std::optional<std::string>& message) {
  window.warn(std::string(kind.text) + ": " + message.value_or(""));
  const std::string_view name = kind.text;
  return name == "confirm" ? js::Value(false) : name == "prompt" ? js::Value(nullptr) : js::Value();
}

/// As when a browser blocks a pop-up.
js::Value open_window(Window& window) {
  window.warn("The page asked for a new window; taskwheel has only one.");
  return nullptr;
}

DocumentLoader& loader_of(const Document& document) {
  if (!document.window)
    web::throw_dom_exception(document.realm(), "NotSupportedError", "Only the window's document can be written to.");
  return DocumentLoader::of(document);
}

Document& open_document(Document& document) {
  loader_of(document).open();
  return document;
}

void write_markup(Document& document, js::Datum ending, js::Arguments pieces) {
  std::string markup;
  for (const js::Value& piece : pieces) markup += js::to_string(document.realm(), piece);
  loader_of(document).write(markup + ending.text);
}

void close_document(Document& document) { loader_of(document).close(); }

Element* active_element(const Document& document) {
  Element* focused = document.window ? document.realm().state<Focus>().element() : nullptr;
  return focused ? focused : document.body();
}

std::string domain_of(const Document& document) { return document.url.host.value_or(""); }
bool has_focus(const Document& document) { return document.window; }

}  // namespace

const js::Interface Window::kInterface{"Window", &EventTarget::kInterface, &Window::define,
                                       js::Interface::Style::Global};

void Window::define(js::InterfaceBuilder& window) {
  js::Realm& realm = window.realm();
  const js::Value properties = js::make_object(realm, realm.prototype_of(EventTarget::kInterface));
  realm.attach<WindowProperties>(properties);
  js::set_prototype_slot(realm, window.prototype(), properties);

  define_shared_members(window);
  for (const char* self : {"window", "top"})
    js::define_property(realm, realm.global(), self, realm.global(), js::kEnumerable);
  for (const char* self : {"parent", "frames"}) window.property(self, realm.global());
  for (const char* dialog : {"alert", "confirm", "print", "prompt"}) window.method<&show_dialog>(dialog, 0, dialog);
  window.attribute<&Window::name>("name")
      .method<&open_window>("open")
      .property("closed", false)
      .property("frameElement", nullptr)
      .property("opener", nullptr)
      .property("length", 0);
  web::define_replaceable(window, "event", &current_event_of);
  web::define_window_post_message(window);
  web::define_singleton(window, "navigator", web::kNavigator);
  install_form_reader(realm);
  web::define_idle_callbacks(window, [](js::Realm& owner) { return owner.state<Frames>().next_frame(); });
  define_animation_frames(window);
  define_custom_elements(window);
  define_navigation(window);
  define_storage(window);
  define_window_geometry(window);
  define_global_event_handlers(window);
  define_window_event_handlers(window);

  for (const js::Interface* interface : {&Attr::kInterface,
                                         &CharacterData::kInterface,
                                         &Comment::kInterface,
                                         &Document::kInterface,
                                         &DocumentFragment::kInterface,
                                         &DocumentType::kInterface,
                                         &Element::kInterface,
                                         &Node::kInterface,
                                         &ProcessingInstruction::kInterface,
                                         &Text::kInterface,
                                         &kDomImplementation,
                                         &kDomParser,
                                         &kDomTokenList,
                                         &kHtmlCollection,
                                         &kHtmlDocument,
                                         &kMutationObserver,
                                         &kMutationRecord,
                                         &kNamedNodeMap,
                                         &kNodeList,
                                         &kXmlDocument}) {
    realm.expose(*interface);
  }
  expose_element_interfaces(realm);
  expose_ui_events(realm);
  expose_traversal(realm);
}

void define_window_document(js::InterfaceBuilder& document) {
  document.method<&open_document>("open")
      .method<&write_markup>("write", 0, "")
      .method<&write_markup>("writeln", 0, "\n")
      .method<&close_document>("close")
      .readonly<&domain_of>("domain")
      .property("referrer", js::make_string(document.realm(), ""))
      .readonly<&active_element>("activeElement")
      .method<&has_focus>("hasFocus");
  define_document_geometry(document);
  define_location(document);
  define_cookie(document);
  define_style_sheets(document);
}

Window& Window::create(js::Realm& realm, web::Environment environment, io::Url url) {
  Window& window = *realm.attach<Window>(realm.global(), std::move(environment));
  window.become_global();
  window.document_ = Document::create(realm);
  window.document_->window = &window;
  window.document_->url = std::move(url);
  js::define_property(realm, realm.global(), "document", window.document_.value(), js::kEnumerable);
  return window;
}

Window::Window(web::Environment environment) : GlobalScope(std::move(environment)) {}
Window::~Window() = default;

Document& Window::document() const { return *document_; }

io::Url Window::base_url() const { return document_->base_url(); }

void Window::did_change_appearance() { realm().state<Frames>().did_change_appearance(); }

void Window::will_remove(Node& node) {
  realm().state<Focus>().will_remove(node);
  realm().state<Mouse>().will_remove(node);
  realm().state<View>().will_remove(node);
}

void Window::trace(js::Tracer& tracer) const {
  GlobalScope::trace(tracer);
  tracer(document_);
}

}  // namespace taskwheel::html
