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
    bool is_open = false;  ///< Whether a `select` shows its list.
    Point scroll;          ///< Layout brings it within reach.
    /// The same for one node in successive snapshots. It only helps the renderer to find work that it can keep.
    std::uintptr_t key = 0;

    bool operator==(const Node&) const = default;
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

  bool operator==(const Snapshot&) const = default;
};

/// Opaque pixels, row by row, each 0xAARRGGBB.
struct Picture {
  Size size;
  std::vector<std::uint32_t> pixels;
};

enum class Cursor { Default, Pointer, Text, NotAllowed, Wait };

/// Gives the bytes at `url`, resolved against `base_url`, or nothing if the page may not have them.
using ResourceReader = std::function<std::optional<std::string>(std::string_view url, std::string_view base_url)>;

/// Called for each small piece of work. What it throws abandons the query, and leaves the renderer fit only to be
/// destroyed.
using LimitCheck = std::function<void()>;

/// Where an element is, after the scrolling of the elements around it.
struct BoxGeometry {
  std::vector<Rect> fragments;  ///< The border box of each.
  Rect padding_box;             ///< Of the first fragment, as is `content_box`.
  Rect content_box;
  Point displacement;  ///< How far scrolling and translations have moved it.
  /// The next element in its chain of containing blocks.
  std::optional<NodeIndex> container;
  Size scroll_size;
  Point scroll;
  bool is_inline = false;
  bool is_fixed = false;  ///< It stays in place as the page scrolls, so its positions are in the viewport.
  bool contains_absolute_boxes = false;
  bool clips = false;
  bool is_scroll_container = false;
  bool user_scrolls_x = false;
  bool user_scrolls_y = false;
};

/// A rectangle of the viewport that is painted over the page.
struct Highlight {
  enum class Kind { Caret, Selection };

  Kind kind;
  Rect rect;
};

/// Positions are in CSS pixels from the document's top left corner. Queries answer for the last snapshot,
/// and compute no more of its style and layout than they need. Any of them may throw std::runtime_error.
class Renderer {
 public:
  virtual ~Renderer() = default;

  virtual void set_document(Snapshot snapshot) = 0;

  /// As getComputedStyle gives it. `pseudo` is "before", "after" or empty.
  virtual std::string resolved_value(NodeIndex element, std::string_view pseudo, const std::string& property) = 0;
  /// The longhands that always have a resolved value, in alphabetical order.
  [[nodiscard]] virtual std::vector<std::string> property_names() const = 0;
  [[nodiscard]] virtual bool matches_media(std::string_view query_list, Size viewport) const = 0;

  /// The area that scrolling can reach; never smaller than the viewport.
  virtual Size content_size() = 0;
  /// Nothing if the element is not rendered.
  virtual std::optional<BoxGeometry> geometry(NodeIndex element) = 0;
  /// Goes as far as it can, and gives the position reached.
  virtual Point scroll_element(NodeIndex element, Point position) = 0;
  /// The caret before each code point of a text field, and after the last.
  virtual std::vector<Rect> caret_positions(NodeIndex field) = 0;
  virtual Cursor cursor(NodeIndex element) = 0;
  /// The topmost element under a point of the viewport: at least the root, and nothing outside the viewport.
  virtual std::optional<NodeIndex> hit_test(Point point, Point scroll) = 0;

  /// The size of an image file, or nothing if it cannot be decoded. Needs no layout.
  [[nodiscard]] virtual std::optional<Size> measure_image(std::string_view bytes) const = 0;

  virtual Picture paint(Point scroll, const std::vector<Highlight>& highlights) = 0;
};

}  // namespace taskwheel::html
