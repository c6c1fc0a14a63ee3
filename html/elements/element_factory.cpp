// Which class and interface each tag gets.
#include <unordered_map>

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "html/dom/document.h"
#include "html/elements/dataset.h"
#include "html/elements/details_element.h"
#include "html/elements/event_handlers.h"
#include "html/elements/form_element.h"
#include "html/elements/inline_style.h"
#include "html/elements/input_element.h"
#include "html/elements/link_element.h"
#include "html/elements/reflection.h"
#include "html/elements/select_element.h"
#include "html/elements/template_element.h"
#include "html/input/focus.h"
#include "html/scripting/script_element.h"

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

constexpr ElementKind kKinds[] = {
    kind_of<HtmlElement>("abbr address article aside b bdi bdo center cite code dd dfn dt em figcaption figure footer "
                         "header hgroup i kbd main "
                         "mark nav noscript rp rt ruby s samp search section small strike strong sub sup tt u var wbr"),
    kind_of<ButtonElement>("button"),
    kind_of<FormElement>("form"),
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
    {"a", "HTMLAnchorElement", [](Builder& a) { reflect_urls(a, {"href"}); }},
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
    {"dialog", "HTMLDialogElement", [](Builder& dialog) { reflect_booleans(dialog, {"open"}); }},
    {"div", "HTMLDivElement"},
    {"dl", "HTMLDListElement"},
    {"embed", "HTMLEmbedElement"},
    {"fieldset", "HTMLFieldSetElement", &define_form_control},
    {"frameset", "HTMLFrameSetElement", [](Builder& frames) { define_window_event_handlers(frames); }},
    {"h1 h2 h3 h4 h5 h6", "HTMLHeadingElement"},
    {"head", "HTMLHeadElement"},
    {"hr", "HTMLHRElement"},
    {"html", "HTMLHtmlElement"},
    {"iframe", "HTMLIFrameElement", [](Builder& frame) { reflect_urls(frame, {"src"}); }},
    {"img", "HTMLImageElement", [](Builder& image) { reflect_urls(image, {"src"}); }},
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
     }},
    {"table", "HTMLTableElement"},
    {"tbody tfoot thead", "HTMLTableSectionElement"},
    {"td th", "HTMLTableCellElement",
     [](Builder& cell) {
       reflect_integers(cell, {"colSpan", "rowSpan"});
     }},
    {"template", "HTMLTemplateElement", [](Builder& holder) { holder.readonly<&Node::template_contents>("content"); },
     &make_element<TemplateElement>},
    {"time", "HTMLTimeElement", [](Builder& time) { reflect_strings(time, {"dateTime"}); }},
    {"title", "HTMLTitleElement",
     [](Builder& title) { title.attribute<&Node::child_text_content, &Node::set_text_content>("text"); }},
    {"tr", "HTMLTableRowElement"},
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
  const bool may_be_custom = name.local.find('-') != std::string::npos;
  return make_element<HtmlElement>(may_be_custom ? HtmlElement::kInterface : kPlainKinds[0].interface, document,
                                   std::move(name));
}

void expose_element_interfaces(js::Realm& realm) {
  for (const ElementKind& kind : kKinds) realm.expose(kind.interface);
  for (const PlainKind& kind : kPlainKinds) realm.expose(kind.interface);
  for (const js::Interface* interface : {&kSvgElement, &kMathMlElement, &kCssStyleDeclaration, &kDomStringMap})
    realm.expose(*interface);
}

}  // namespace taskwheel::html
