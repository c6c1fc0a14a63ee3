// Lays out a piece of HTML with no DOM and no scripts, for tests of render/ alone.
#pragma once

#include <doctest/doctest.h>

#include <map>

#include "render/render.h"

namespace taskwheel::html {
doctest::String toString(const Rect& rect);
}

namespace taskwheel::render {

/// The page's body has no margin, and its address is http://site/index.html.
class RenderedPage {
 public:
  /// `files` are keyed by the URL as the page spells it.
  explicit RenderedPage(const std::string& markup, std::map<std::string, std::string> files = {});

  [[nodiscard]] html::NodeIndex index(std::string_view id) const;
  html::Snapshot::Node& node(std::string_view id) { return snapshot.nodes[index(id)]; }
  void lay_out() { renderer->set_document(snapshot); }

  [[nodiscard]] std::vector<html::Rect> boxes(std::string_view id) const {
    return renderer->geometry(index(id)).value_or(html::BoxGeometry()).fragments;
  }
  /// For an element that has exactly one.
  [[nodiscard]] html::Rect box(std::string_view id) const;
  /// The id of the element under a point, or its tag if it has none.
  [[nodiscard]] std::string hit(int x, int y, html::Point scroll = {}) const;
  /// As 0xRRGGBB.
  [[nodiscard]] std::uint32_t pixel(int x, int y, html::Point scroll = {}) const;
  /// The pixels in an element's box.
  [[nodiscard]] std::vector<std::uint32_t> look(std::string_view id) const;

  html::Snapshot snapshot{.base_url = "http://site/index.html", .viewport = {800, 600}};
  std::vector<std::string> requests;  ///< Each as "URL from BASE".
  std::unique_ptr<html::Renderer> renderer;
};

}  // namespace taskwheel::render
