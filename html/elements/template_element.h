// https://html.spec.whatwg.org/multipage/scripting.html#the-template-element
#pragma once

#include "html/dom/document.h"
#include "html/elements/html_element.h"

namespace taskwheel::html {

class TemplateElement final : public HtmlElement {
 public:
  TemplateElement(Document& document, QualifiedName name)
      : HtmlElement(document, std::move(name)),
        contents_(document.inert_template_document().create_document_fragment()) {}

  [[nodiscard]] Node* template_contents() const override { return contents_.get(); }

  void trace(js::Tracer& tracer) const override {
    HtmlElement::trace(tracer);
    tracer(contents_);
  }

 private:
  void adopted(Document& old_document) override {
    HtmlElement::adopted(old_document);
    contents_->adopt_into(document().inert_template_document());
  }

  js::Ref<Node> contents_;
};

}  // namespace taskwheel::html
