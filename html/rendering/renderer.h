// What a page needs from layout and painting. Only plain data crosses this interface, so that its
// implementation in render/ can be loaded late and never holds a pointer into the DOM.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace taskwheel::html {

struct Point {
  int x = 0;
  int y = 0;

  bool operator==(const Point&) const = default;
};

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const Rect&) const = default;
};

/// A position in Snapshot::nodes.
using NodeIndex = std::uint32_t;

/// The document as layout sees it.
struct Snapshot {
  struct Node {
    NodeIndex parent = 0;  ///< The root element, at index 0, is its own parent.
    std::string tag;       ///< Lower case. Empty for a text node.
    /// A text node's data, or the current value of an `input` or a `textarea`.
    std::string text;
    std::vector<std::pair<std::string, std::string>> attributes;
    // The renderer extends these three to the element's ancestors, as the selectors require.
    bool hovered = false;
    bool active = false;
    bool focused = false;
    bool checked = false;  ///< For an `option`, whether it is selected.
  };

  struct StyleSheet {
    std::string text;
    std::string base_url;
    std::string media;

    bool operator==(const StyleSheet&) const = default;
  };

  std::vector<Node> nodes;  ///< In tree order.
  std::vector<StyleSheet> style_sheets;
  std::string base_url;
  Size viewport;
};

/// Opaque pixels, row by row, each 0xAARRGGBB.
struct Picture {
  Size size;
  std::vector<std::uint32_t> pixels;
};

enum class Cursor { Default, Pointer, Text, NotAllowed, Wait };

/// Gives the bytes at `url`, resolved against `base_url`, or nothing if the page may not have them.
using ResourceReader = std::function<std::optional<std::string>(std::string_view url, std::string_view base_url)>;

/// Positions are in CSS pixels from the document's top left corner. Queries answer for the last layout.
class Renderer {
 public:
  virtual ~Renderer() = default;

  virtual void lay_out(const Snapshot& snapshot) = 0;

  /// The area that scrolling can reach; never smaller than the viewport.
  [[nodiscard]] virtual Size content_size() const = 0;
  /// The border box of each fragment of an element; none if it is not rendered.
  [[nodiscard]] virtual std::vector<Rect> boxes(NodeIndex element) const = 0;
  /// Whether an element stays in place as the page scrolls. If so, its boxes are relative to the viewport.
  [[nodiscard]] virtual bool is_fixed(NodeIndex element) const = 0;
  [[nodiscard]] virtual Cursor cursor(NodeIndex element) const = 0;
  /// The topmost element under a point of the viewport: at least the root, and nothing outside the viewport.
  [[nodiscard]] virtual std::optional<NodeIndex> hit_test(Point point, Point scroll) const = 0;

  /// The size of an image file, or nothing if it cannot be decoded. Needs no layout.
  [[nodiscard]] virtual std::optional<Size> measure_image(std::string_view bytes) const = 0;

  virtual Picture paint(Point scroll) = 0;
};

}  // namespace taskwheel::html
