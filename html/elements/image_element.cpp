#include "html/elements/image_element.h"

#include "engine/js/bindings.h"
#include "html/dom/document.h"
#include "html/elements/reflection.h"
#include "html/rendering/view.h"
#include "html/window/document_loader.h"

namespace taskwheel::html {
namespace {

template <int Size::*kSide>
int natural_side(const ImageElement& image) {
  return image.natural_size().*kSide;
}

template <int Size::*kSide>
int image_side(const ImageElement& image, js::Datum name) {
  return parse_integer(image.attribute_or_empty(name.text)).value_or(natural_side<kSide>(image));
}

void set_image_side(ImageElement& image, js::Datum name, int pixels) {
  image.set_attribute(name.text, std::to_string(pixels));
}

void define_image_element(js::InterfaceBuilder& image) {
  image.readonly<&ImageElement::is_complete>("complete")
      .readonly<&natural_side<&Size::width>>("naturalWidth")
      .readonly<&natural_side<&Size::height>>("naturalHeight")
      .attribute<&image_side<&Size::width>, &set_image_side>("width", "width")
      .attribute<&image_side<&Size::height>, &set_image_side>("height", "height");
  reflect_urls(image, {"src"});
  reflect_strings(image, {"alt", "name", "srcset", "sizes", "loading", "decoding", "crossOrigin"});
}

}  // namespace

const js::Interface ImageElement::kInterface{"HTMLImageElement", &HtmlElement::kInterface, &define_image_element};

void ImageElement::attribute_changed(const std::string& name, const std::string* old_value, const std::string* value) {
  HtmlElement::attribute_changed(name, old_value, value);
  if (name == "src") update_the_image_data();
}

void ImageElement::adopted(Document& old_document) {
  HtmlElement::adopted(old_document);
  update_the_image_data();
}

// https://html.spec.whatwg.org/multipage/images.html#update-the-image-data
void ImageElement::update_the_image_data() {
  fetch_.abort();
  const std::string* source = document().window ? attribute("src") : nullptr;
  is_loading_ = source;
  if (!source) return;
  // A source that names nothing fails as an empty file does.
  const auto url = source->empty() ? std::nullopt : document().parse_url(*source);
  fetch_ = web::fetch(realm(), {url.value_or(*io::Url::parse("data:,"))},
                      [self = js::Ref(*this), delay = DocumentLoader::of(document()).delay_load_event()](
                          const io::Response& response) { self->finish_loading(response); });
}

void ImageElement::finish_loading(const io::Response& response) {
  const auto size =
      response.ok() && !response.body.empty() ? realm().state<View>().measure_image(response.body) : std::nullopt;
  is_loading_ = false;
  natural_size_ = size.value_or(Size());
  fire(size ? "load" : "error");
}

}  // namespace taskwheel::html
