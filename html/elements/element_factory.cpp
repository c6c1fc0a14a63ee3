// Which class and interface each tag gets.
#include <unordered_map>

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "html/dom/document.h"
#include "html/elements/anchor_element.h"
#include "html/elements/custom_elements.h"
#include "html/elements/dataset.h"
#include "html/elements/details_element.h"
#include "html/elements/dialog_element.h"
#include "html/elements/event_handlers.h"
#include "html/elements/form_element.h"
#include "html/elements/image_element.h"
#include "html/elements/inline_style.h"
#include "html/elements/input_element.h"
#include "html/elements/reflection.h"
#include "html/elements/select_element.h"
#include "html/elements/style_sheet_elements.h"
#include "html/elements/table_elements.h"
#include "html/elements/template_element.h"
#include "html/elements/validation.h"
#include "html/input/focus.h"
#include "html/scripting/script_element.h"
#include "html/window/unsupported.h"

namespace taskwheel::html {
namespace {

using Builder = js::InterfaceBuilder;

struct ElementKind {
  std::string_view tags;
  const js::Interface& interface;
  js::Ref<Element> (*make)(const js::Interface&, Document&, QualifiedName&&);
};

template <typename T>
js::Ref<Element> make_element(const js::Interface& interface, Document& document, QualifiedName&& name) {
  return document.realm().make_as<T>(interface, document, std::move(name));
}

template <typename T>
constexpr ElementKind kind_of(std::string_view tags) {
  return {tags, T::kInterface, &make_element<T>};
}

/// A kind whose interface no C++ code asks about.
struct PlainKind {
  constexpr PlainKind(std::string_view tags, const char* name, void (*define)(Builder&) = nullptr,
                      decltype(ElementKind::make) make = &make_element<HtmlElement>)
      : tags(tags), interface {
    name, &HtmlElement::kInterface, define
  }, make(make) {
  }

  std::string_view tags;
  js::Interface interface;
  decltype(ElementKind::make) make;
};

/// An iframe keeps its place in the page and loads nothing.
class FrameElement final : public HtmlElement {
 public:
  using HtmlElement::HtmlElement;

 private:
  void became_connected() override {
    HtmlElement::became_connected();
    if (document().window) warn_unsupported(realm(), "<iframe>");
  }
};

constexpr ElementKind kKinds[] = {
    kind_of<HtmlElement>("abbr address article aside b bdi bdo center cite code dd dfn dt em figcaption figure footer "
                         "header hgroup i kbd main "
                         "mark nav noscript rp rt ruby s samp search section small strike strong sub sup tt u var wbr"),
    kind_of<AnchorElement>("a"),
    kind_of<AreaElement>("area"),
    kind_of<ButtonElement>("button"),
    kind_of<DialogElement>("dialog"),
    kind_of<FormElement>("form"),
    kind_of<ImageElement>("img"),
    kind_of<InputElement>("input"),
    kind_of<LabelElement>("label"),
    kind_of<LinkElement>("link"),
    kind_of<OptionElement>("option"),
    kind_of<ScriptElement>("script"),
    kind_of<SelectElement>("select"),
    kind_of<SummaryElement>("summary"),
    kind_of<TextAreaElement>("textarea"),
};

constexpr PlainKind kPlainKinds[] = {
    {"", "HTMLUnknownElement"},
    {"audio", "HTMLAudioElement", [](Builder& audio) { reflect_urls(audio, {"src"}); }},
    {"base", "HTMLBaseElement", [](Builder& base) { reflect_urls(base, {"href"}); }},
    {"blockquote q", "HTMLQuoteElement", [](Builder& quote) { reflect_urls(quote, {"cite"}); }},
    {"body", "HTMLBodyElement", [](Builder& body) { define_window_event_handlers(body); }},
    {"br", "HTMLBRElement"},
    {"canvas", "HTMLCanvasElement",
     [](Builder& canvas) {
       reflect_integers(canvas, {"width", "height"});
     }},
    {"caption", "HTMLTableCaptionElement"},
    {"col colgroup", "HTMLTableColElement", [](Builder& column) { reflect_integers(column, {"span"}); }},
    {"data", "HTMLDataElement", [](Builder& data) { reflect_strings(data, {"value"}); }},
    {"datalist", "HTMLDataListElement"},
    {"del ins", "HTMLModElement"},
    {"details", "HTMLDetailsElement", [](Builder& details) { reflect_booleans(details, {"open"}); },
     &make_element<DetailsElement>},
    {"div", "HTMLDivElement"},
    {"dl", "HTMLDListElement"},
    {"embed", "HTMLEmbedElement"},
    {"fieldset", "HTMLFieldSetElement", &define_form_control},
    {"frameset", "HTMLFrameSetElement", [](Builder& frames) { define_window_event_handlers(frames); }},
    {"h1 h2 h3 h4 h5 h6", "HTMLHeadingElement"},
    {"head", "HTMLHeadElement"},
    {"hr", "HTMLHRElement"},
    {"html", "HTMLHtmlElement"},
    {"iframe", "HTMLIFrameElement", [](Builder& frame) { reflect_urls(frame, {"src"}); }, &make_element<FrameElement>},
    {"legend", "HTMLLegendElement"},
    {"li", "HTMLLIElement", [](Builder& item) { reflect_integers(item, {"value"}); }},
    {"menu", "HTMLMenuElement"},
    {"meta", "HTMLMetaElement",
     [](Builder& meta) {
       reflect_strings(meta, {"name", "content", "httpEquiv"});
     }},
    {"meter", "HTMLMeterElement"},
    {"object", "HTMLObjectElement"},
    {"ol", "HTMLOListElement", [](Builder& list) { reflect_integers(list, {"start"}); }},
    {"optgroup", "HTMLOptGroupElement", [](Builder& group) { reflect_booleans(group, {"disabled"}); }},
    {"output", "HTMLOutputElement",
     [](Builder& output) { output.attribute<&Node::text_content, &Node::set_text_content>("value"); }},
    {"p", "HTMLParagraphElement"},
    {"picture", "HTMLPictureElement"},
    {"pre", "HTMLPreElement"},
    {"progress", "HTMLProgressElement"},
    {"slot", "HTMLSlotElement", [](Builder& slot) { reflect_strings(slot, {"name"}); }},
    {"source", "HTMLSourceElement", [](Builder& source) { reflect_urls(source, {"src"}); }},
    {"span", "HTMLSpanElement"},
    {"style", "HTMLStyleElement",
     [](Builder& style) {
       reflect_strings(style, {"media", "type"});
     },
     &make_element<StyleElement>},
    {"table", "HTMLTableElement", &define_table},
    {"tbody tfoot thead", "HTMLTableSectionElement", &define_table_section},
    {"td th", "HTMLTableCellElement", &define_table_cell},
    {"template", "HTMLTemplateElement", [](Builder& holder) { holder.readonly<&Node::template_contents>("content"); },
     &make_element<TemplateElement>},
    {"time", "HTMLTimeElement", [](Builder& time) { reflect_strings(time, {"dateTime"}); }},
    {"title", "HTMLTitleElement",
     [](Builder& title) { title.attribute<&Node::child_text_content, &Node::set_text_content>("text"); }},
    {"tr", "HTMLTableRowElement", &define_table_row},
    {"ul", "HTMLUListElement"},
    {"video", "HTMLVideoElement", [](Builder& video) { reflect_urls(video, {"src"}); }},
};

void define_foreign_element(Builder& element) {
  define_dataset(element);
  define_inline_style(element);
  define_focus_members(element);
}

constexpr js::Interface kSvgElement{"SVGElement", &Element::kInterface, &define_foreign_element};
constexpr js::Interface kMathMlElement{"MathMLElement", &Element::kInterface, &define_foreign_element};

js::Value construct_image(const js::Call& call) {
  const auto image = create_html_element(Document::of(call.realm()), "img");
  if (!call[0].is_undefined()) image->set_attribute("width", js::to_string(call.realm(), call[0]));
  if (!call[1].is_undefined()) image->set_attribute("height", js::to_string(call.realm(), call[1]));
  return image.value();
}

js::Value construct_option(const js::Call& call) {
  const auto option = create_html_element(Document::of(call.realm()), "option");
  if (!call[0].is_undefined()) option->set_text_content(js::to_string(call.realm(), call[0]));
  if (!call[1].is_undefined()) option->set_attribute("value", js::to_string(call.realm(), call[1]));
  option->set_boolean_attribute("selected", js::to_boolean(call[2]));
  static_cast<OptionElement&>(*option).set_selected(js::to_boolean(call[3]));
  return option.value();
}

/// `new Image()` and its kin: a second constructor for an interface.
void expose_factory_function(js::Realm& realm, const char* name, const js::Interface& interface,
                             js::NativeSteps steps) {
  js::define_lazy_property(realm, realm.global(), name, [name, &interface, steps](js::Realm& owner) {
    js::Value function = js::make_function(owner, name, steps);
    js::make_constructible(owner, function, steps);
    js::define_property(owner, function, "prototype", owner.prototype_of(interface), 0);
    return function;
  });
}

const ElementKind* find_kind(std::string_view tag) {
  static const auto kByTag = [] {
    std::unordered_map<std::string_view, ElementKind> kinds;
    const auto add = [&kinds](const ElementKind& kind) {
      for (const std::string_view each : ascii::split(kind.tags)) kinds.emplace(each, kind);
    };
    for (const ElementKind& kind : kKinds) add(kind);
    for (const PlainKind& kind : kPlainKinds) add({kind.tags, kind.interface, kind.make});
    return kinds;
  }();
  const auto found = kByTag.find(tag);
  return found == kByTag.end() ? nullptr : &found->second;
}

}  // namespace

js::Ref<Element> create_element(Document& document, QualifiedName name) {
  if (name.uri != namespaces::kHtml) {
    const js::Interface& interface = name.uri == namespaces::kSvg      ? kSvgElement
                                     : name.uri == namespaces::kMathMl ? kMathMlElement
                                                                       : Element::kInterface;
    return make_element<Element>(interface, document, std::move(name));
  }
  if (const ElementKind* kind = find_kind(name.local)) return kind->make(kind->interface, document, std::move(name));
  if (!is_valid_custom_element_name(name.local))
    return make_element<HtmlElement>(kPlainKinds[0].interface, document, std::move(name));
  js::Ref<Element> element = make_element<HtmlElement>(HtmlElement::kInterface, document, std::move(name));
  element->custom_state = Element::CustomState::Undefined;
  return element;
}

void expose_element_interfaces(js::Realm& realm) {
  for (const ElementKind& kind : kKinds) realm.expose(kind.interface);
  for (const PlainKind& kind : kPlainKinds) realm.expose(kind.interface);
  for (const js::Interface* interface :
       {&kSvgElement, &kMathMlElement, &kCssStyleDeclaration, &kDomStringMap, &kValidityState})
    realm.expose(*interface);
  expose_factory_function(realm, "Image", ImageElement::kInterface, &construct_image);
  expose_factory_function(realm, "Option", OptionElement::kInterface, &construct_option);
}

}  // namespace taskwheel::html
