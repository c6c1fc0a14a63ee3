#include "tests/render/rendered_page.h"

#include <gumbo.h>

#include <span>
#include <stdexcept>

namespace taskwheel::html {

doctest::String toString(const Rect& rect) {
  using std::to_string;
  return (to_string(rect.width) + "x" + to_string(rect.height) + " at " + to_string(rect.x) + "," + to_string(rect.y))
      .c_str();
}

}  // namespace taskwheel::html

namespace taskwheel::render {
namespace {

std::string tag_name(const GumboElement& element) {
  if (element.tag != GUMBO_TAG_UNKNOWN) return gumbo_normalized_tagname(element.tag);
  GumboStringPiece name = element.original_tag;
  gumbo_tag_from_original_text(&name);
  return {name.data, name.length};
}

void add_to_snapshot(const GumboNode& source, html::NodeIndex parent, html::Snapshot& snapshot) {
  if (source.type == GUMBO_NODE_TEXT || source.type == GUMBO_NODE_WHITESPACE) {
    if (snapshot.nodes[parent].tag == "style") snapshot.style_sheets.push_back({source.v.text.text, snapshot.base_url});
    snapshot.nodes.push_back({.parent = parent, .text = source.v.text.text});
  }
  if (source.type != GUMBO_NODE_ELEMENT) return;

  const GumboElement& element = source.v.element;
  html::Snapshot::Node node{parent, tag_name(element)};
  for (void* item : std::span(element.attributes.data, element.attributes.length)) {
    const auto* attribute = static_cast<GumboAttribute*>(item);
    const auto& [name, value] = node.attributes.emplace_back(attribute->name, attribute->value);
    if (name == "value") node.text = value;
    if (name == "checked" || name == "selected") node.checked = true;
  }
  const auto index = static_cast<html::NodeIndex>(snapshot.nodes.size());
  snapshot.nodes.push_back(std::move(node));
  for (void* child : std::span(element.children.data, element.children.length)) {
    add_to_snapshot(*static_cast<GumboNode*>(child), index, snapshot);
  }
}

std::string id_or_tag(const html::Snapshot::Node& node) {
  for (const auto& [name, value] : node.attributes) {
    if (name == "id") return value;
  }
  return node.tag;
}

}  // namespace

RenderedPage::RenderedPage(const std::string& markup, std::map<std::string, std::string> files) {
  const std::string source = "<!doctype html><style>body { margin: 0 }</style>" + markup;
  GumboOutput* output = gumbo_parse(source.c_str());
  add_to_snapshot(*output->root, 0, snapshot);
  gumbo_destroy_output(&kGumboDefaultOptions, output);

  renderer = create_renderer([this, files = std::move(files)](std::string_view url, std::string_view base_url) {
    requests.push_back(std::string(url).append(" from ").append(base_url));
    const auto file = files.find(std::string(url));
    return file == files.end() ? std::nullopt : std::optional(file->second);
  });
  lay_out();
}

html::NodeIndex RenderedPage::index(std::string_view id) const {
  for (html::NodeIndex i = 0; i < snapshot.nodes.size(); ++i) {
    if (id_or_tag(snapshot.nodes[i]) == id) return i;
  }
  throw std::invalid_argument("no element is called " + std::string(id));
}

html::Rect RenderedPage::box(std::string_view id) const {
  const auto all = boxes(id);
  REQUIRE(all.size() == 1);
  return all.front();
}

std::string RenderedPage::hit(int x, int y, html::Point scroll) const {
  const auto node = renderer->hit_test({x, y}, scroll);
  return node ? id_or_tag(snapshot.nodes[*node]) : "nothing";
}

std::uint32_t RenderedPage::pixel(int x, int y, html::Point scroll) const {
  const html::Picture picture = renderer->paint(scroll, {});
  return picture.pixels.at(y * picture.size.width + x) & 0xFFFFFF;
}

std::vector<std::uint32_t> RenderedPage::look(std::string_view id) const {
  const html::Rect rect = box(id);
  const html::Picture picture = renderer->paint({rect.x, rect.y}, {});
  std::vector<std::uint32_t> pixels;
  for (int y = 0; y < rect.height; ++y) {
    for (int x = 0; x < rect.width; ++x) pixels.push_back(picture.pixels.at(y * picture.size.width + x) & 0xFFFFFF);
  }
  return pixels;
}

}  // namespace taskwheel::render
