#include "render/layout/box_tree.h"

#include <algorithm>

#include "render/layout/text.h"
#include "render/layout/unchanged.h"

namespace taskwheel::render {
namespace {

using html::NodeIndex;

bool is_table_part(Display display) {
  return display == Display::TableCaption || display == Display::TableRowGroup || display == Display::TableRow ||
         display == Display::TableCell;
}

// https://drafts.csswg.org/css-display-3/#transformations
Display blockify(Display display) {
  if (display == Display::InlineTable) return Display::Table;
  if (display == Display::InlineFlex) return Display::Flex;
  if (display == Display::Inline || display == Display::InlineBlock || is_table_part(display)) return Display::Block;
  return display;
}

Display inlinify(Display display) {
  display = blockify(display);
  if (display == Display::Table) return Display::InlineTable;
  return display == Display::Flex ? Display::InlineFlex : Display::InlineBlock;
}

bool is_flex(const ComputedStyle& style) {
  return style.display == Display::Flex || style.display == Display::InlineFlex;
}

bool has_flex_items(const ComputedStyle& style) { return is_flex(style) || style.display == Display::Grid; }

bool is_flex_row(const ComputedStyle& style) { return is_flex(style) && !style.flex_column; }

/// Deviation: litehtml has neither flex nor grid layout. The items of a row flow as inline blocks,
/// and those of a column or a grid as blocks. Pinned by "flex and grid fall back to normal flow".
void adapt_flex_item(ComputedStyle& item, const ComputedStyle& container, bool is_first) {
  item.floats = Alignment::None;
  if (is_flex_row(container)) {
    item.display = inlinify(item.display);
    item.vertical_align = container.align_items == Alignment::Center ? VerticalAlign::Middle : VerticalAlign::Top;
    if (!is_first) item.margin[kLeft].pixels += container.gap.x.pixels;
  } else {
    item.display = blockify(item.display);
    if (container.align_items == Alignment::Center) item.margin[kLeft] = item.margin[kRight] = kAuto;
    if (!is_first) item.margin[kTop].pixels += container.gap.y.pixels;
  }
}

void adjust_style(ComputedStyle& style, const Box* parent) {
  if (style.is_out_of_flow()) {
    style.floats = Alignment::None;
  } else if (parent && has_flex_items(parent->style())) {
    adapt_flex_item(style, parent->style(), parent->child_list().empty());
  }
  if (!parent || style.is_out_of_flow() || style.floats != Alignment::None) style.display = blockify(style.display);
  if (is_flex_row(style) && style.justify_content != Alignment::None) style.text_align = style.justify_content;
}

/// The anonymous box that has to come between a parent and its child for a table to be well formed.
// https://www.w3.org/TR/CSS22/tables.html#anonymous-boxes
std::optional<Display> missing_table_level(const Box& parent, Display child) {
  const Display display = parent.style().display;
  if (parent.is_table()) {
    if (!is_table_part(child) || child == Display::TableCell) return Display::TableRow;
  } else if (display == Display::TableRowGroup) {
    if (child != Display::TableRow) return Display::TableRow;
  } else if (display == Display::TableRow) {
    if (child != Display::TableCell) return Display::TableCell;
  } else if (is_table_part(child)) {
    return Display::Table;
  }
  return std::nullopt;
}

std::string attribute_or(const html::Snapshot::Node& node, std::string_view name, std::string_view fallback = "") {
  const std::string* value = find_attribute(node, name);
  return value ? *value : std::string(fallback);
}

int integer_attribute(const html::Snapshot::Node& node, std::string_view name, int fallback) {
  return static_cast<int>(parse_number(attribute_or(node, name)).value_or(fallback));
}

std::string text_field_label(const html::Snapshot::Node& field) {
  const std::string type = ascii_lowercase(attribute_or(field, "type"));
  if (type == "submit") return attribute_or(field, "value", "Submit");
  if (type == "reset") return attribute_or(field, "value", "Reset");
  if (type == "button") return attribute_or(field, "value");
  if (type == "file") return "Choose a file";
  if (field.text.empty()) return attribute_or(field, "placeholder");
  if (type != "password") {
    // One character for each of the value's, so that a caret can be placed by counting.
    std::string text = field.text;
    std::ranges::replace(text, '\t', ' ');
    return text;
  }
  std::string bullets;
  for (const char byte : field.text) {
    const bool continues_character = (byte & 0xC0) == 0x80;
    if (!continues_character) bullets += "\u2022";
  }
  return bullets;
}

bool is_list_box(const html::Snapshot::Node& node) {
  return node.tag == "select" && (find_attribute(node, "multiple") || integer_attribute(node, "size", 1) > 1);
}

/// Embedded content and form controls are boxes even when their `display` is `inline`.
bool is_atomic(std::string_view tag) {
  constexpr std::array<std::string_view, 9> kTags{"img",    "canvas", "video",  "iframe",  "svg",
                                                  "button", "input",  "select", "textarea"};
  return std::ranges::count(kTags, tag) > 0;
}

class BoxTreeBuilder {
 public:
  BoxTreeBuilder(BoxTree& tree, const BoxTree& old, FontLibrary& fonts, ImageCache& images,
                 const html::LimitCheck& check_limits)
      : tree_(tree),
        old_(old),
        snapshot_(*tree.snapshot),
        styles_(tree.styles),
        images_(images),
        environment_{tree.document, fonts, check_limits},
        sizes_(subtree_sizes(snapshot_)),
        unchanged_(find_unchanged_subtrees(*old.snapshot, old.styles, snapshot_, styles_)) {}

  void build() {
    tree_.principal.resize(snapshot_.nodes.size());
    if (!styles_.empty() && styles_[0]) {
      tree_.root = build_element(0, nullptr, 1);
      tree_.root->init();
    }
  }

 private:
  [[nodiscard]] std::shared_ptr<Box> make_box(ComputedStyle&& style, NodeIndex node, const Box* parent) const {
    adjust_style(style, parent);
    auto box = std::make_shared<Box>(environment_, std::move(style), node);
    box->centers_content =
        is_flex(box->style()) &&
        (box->style().flex_column ? box->style().justify_content : box->style().align_items) == Alignment::Center;
    return box;
  }

  [[nodiscard]] std::vector<NodeIndex> children_of(NodeIndex parent) const {
    std::vector<NodeIndex> children;
    for (NodeIndex i = parent + 1; i < parent + sizes_[parent]; i += sizes_[i]) children.push_back(i);
    return children;
  }

  [[nodiscard]] Box::Circumstances circumstances_of(NodeIndex index, const Box* parent, int list_number) const {
    const bool is_first = parent && parent->child_list().empty();
    return {is_first && has_flex_items(parent->style()),
            is_first && (parent->style().display == Display::ListItem || parent->circumstances.leads_list_item),
            styles_[index]->element.display == Display::ListItem ? list_number : 0};
  }

  /// Null if the element needs new boxes.
  std::shared_ptr<Box> keep_old_boxes(NodeIndex index, const Box::Circumstances& circumstances) {
    const NodeIndex was = unchanged_[index];
    Box* box = was == kNoNode ? nullptr : old_.principal[was];
    if (!box || box->circumstances != circumstances || circumstances.leads_list_item) return nullptr;
    std::copy_n(old_.principal.begin() + was, sizes_[index], tree_.principal.begin() + index);
    if (was != index) box->renumber(std::int64_t{index} - was);
    return std::static_pointer_cast<Box>(box->shared_from_this());
  }

  std::shared_ptr<Box> build_element(NodeIndex index, const Box* parent, int list_number) {
    const Box::Circumstances circumstances = circumstances_of(index, parent, list_number);
    if (auto kept = keep_old_boxes(index, circumstances)) return kept;
    const auto& node = snapshot_.nodes[index];
    const auto& [computed, before, after] = *styles_[index];
    ComputedStyle style = computed;
    Image* image = node.tag == "img" ? images_.find({attribute_or(node, "src"), snapshot_.base_url}) : nullptr;
    if (is_atomic(node.tag) && style.display == Display::Inline) style.display = Display::InlineBlock;

    auto box = make_box(std::move(style), index, parent);
    tree_.principal[index] = box.get();
    box->circumstances = circumstances;
    box->image = image;
    if (node.tag == "button" || node.tag == "input" || node.tag == "select") {
      box->shrinks_to_fit = true;
      box->centers_content = !is_list_box(node);
    }
    if (box->style().display == Display::TableCell) {
      constexpr int kMaxSpan = 1000;
      for (const char* span : {"colspan", "rowspan"}) {
        box->set_attr(span, std::to_string(std::clamp(integer_attribute(node, span, 1), 1, kMaxSpan)).c_str());
      }
    }
    if (image) return box;

    if (before) append_generated(*box, *before);
    append_contents(*box);
    if (after && !is_list_box(node)) append_generated(*box, *after);
    if (box->style().display == Display::ListItem) insert_marker(*box, list_number);
    keep_edges_of_empty_inline(*box);
    return box;
  }

  void append_contents(Box& box) {
    const auto& node = snapshot_.nodes[box.node()];
    if (node.tag == "input" || node.tag == "textarea") {
      const std::string type = ascii_lowercase(attribute_or(node, "type"));
      if (type != "checkbox" && type != "radio" && type != "range") append_label(box, text_field_label(node));
    } else if (node.tag == "select") {
      if (is_list_box(node)) return append_children(box, children_of(box.node()));
      append_label(box, selected_option_label(box.node()));
      if (node.is_open) append_drop_down_list(box);
    } else if (node.tag == "img") {
      append_text(box, attribute_or(node, "alt"));
    } else if (node.tag == "details" && !find_attribute(node, "open")) {
      const auto children = children_of(box.node());
      const auto summary = std::ranges::find(children, "summary", [&](NodeIndex i) { return snapshot_.nodes[i].tag; });
      if (summary != children.end()) append_children(box, {&*summary, 1});
    } else if (node.tag == "button" || !is_atomic(node.tag)) {
      append_children(box, children_of(box.node()));
    }
  }

  void append_children(Box& box, std::span<const NodeIndex> children) {
    int list_number = integer_attribute(snapshot_.nodes[box.node()], "start", 1);
    for (const NodeIndex index : children) {
      const auto& child = snapshot_.nodes[index];
      if (child.tag.empty()) {
        append_text(box, child.text);
      } else if (styles_[index] && child.tag == "br") {
        append_word(box, {Word::Kind::LineBreak});
      } else if (styles_[index]) {
        const bool is_item = styles_[index]->element.display == Display::ListItem;
        if (is_item) list_number = integer_attribute(child, "value", list_number);
        append(box, build_element(index, &box, list_number));
        list_number += is_item;
      }
    }
  }

  void append_drop_down_list(Box& select) {
    const DeclarationBlock block{parse_declarations(
        "display: block; position: absolute; top: 100%; left: -1px; z-index: 1000000; min-width: 100%;"
        "border: 1px solid #767676; background: white; color: black; box-shadow: 0 2px 6px #0004")};
    const auto list = make_box(compute_style(std::array{&block}, select.style(), {}), select.node(), &select);
    append_children(*list, children_of(select.node()));
    append(select, list);
  }

  [[nodiscard]] std::string selected_option_label(NodeIndex select) const {
    std::optional<NodeIndex> chosen;
    for (NodeIndex i = select + 1; i < select + sizes_[select]; ++i) {
      if (snapshot_.nodes[i].tag == "option" && (!chosen || snapshot_.nodes[i].checked)) chosen = i;
    }
    if (!chosen) return "";
    std::string label;
    for (const NodeIndex child : children_of(*chosen)) label += snapshot_.nodes[child].text;
    return std::string(trim(label));
  }

  void append_generated(Box& parent, ComputedStyle style) {
    if (!style.content || style.display == Display::None) return;
    std::string text;
    for (const auto& item : *style.content) {
      text += item.is_attribute ? attribute_or(snapshot_.nodes[parent.node()], item.text) : item.text;
    }
    const auto box = make_box(std::move(style), parent.node(), &parent);
    append_text(*box, std::move(text));
    keep_edges_of_empty_inline(*box);
    append(parent, box);
  }

  /// An empty field still has a line, which gives it its height and baseline.
  void append_label(Box& box, std::string label) {
    if (label.empty()) append_word(box, {Word::Kind::Text});
    append_text(box, std::move(label));
  }

  void append_text(Box& box, std::string text) {
    if (trim(text).empty() && ignores_white_space(box)) return;
    for (TextPiece& piece : break_text(std::move(text), box.style())) append_word(box, std::move(piece));
  }

  /// litehtml makes a line, and so opens a font, even for a space that will collapse to nothing.
  static bool ignores_white_space(const Box& box) {
    const ComputedStyle& style = box.style();
    if (box.is_table() || box.is_row_or_row_group() || has_flex_items(style)) return true;
    if (box.is_inline() || (style.white_space != WhiteSpace::Normal && style.white_space != WhiteSpace::Nowrap))
      return false;
    const auto& children = box.child_list();
    const auto last_in_flow = std::find_if(children.rbegin(), children.rend(), [](const auto& child) {
      return !as_box(child) || as_box(child)->is_in_flow();
    });
    return last_in_flow == children.rend() || !(*last_in_flow)->is_inline_box();
  }

  void append_word(Box& box, TextPiece piece) {
    if (piece.kind == Word::Kind::LineBreak) {
      // litehtml puts a break at the start of the next line, so the line that it ends may need filling.
      auto& children = box.children();
      if (!children.empty() && children.back()->is_white_space()) children.pop_back();
      append_word(box, {Word::Kind::Text});
    }
    append(box, std::make_shared<Word>(box, piece.kind, std::move(piece.text)));
  }

  /// litehtml gives an inline box a place only through what it contains.
  void keep_edges_of_empty_inline(Box& box) {
    if (box.is_inline() && box.child_list().empty() && box.content_margins_width() > 0) {
      append_word(box, {Word::Kind::Text});
    }
  }

  void append(Box& parent, const litehtml::element::ptr& child) {
    environment_.check_limits();
    const auto level = missing_table_level(parent, as_box(child) ? as_box(child)->style().display : Display::Inline);
    if (!level) {
      parent.appendChild(child);
      return;
    }
    const Box* last = parent.child_list().empty() ? nullptr : as_box(parent.child_list().back());
    if (!last || !last->is_anonymous) {
      ComputedStyle style = inherit_from(parent.style());
      style.display = *level;
      const auto wrapper = std::make_shared<Box>(environment_, std::move(style), parent.node());
      wrapper->is_anonymous = true;
      parent.appendChild(wrapper);
    }
    append(*as_box(parent.child_list().back()), child);
  }

  /// The marker joins the item's first line, which may belong to a block inside the item.
  static void insert_marker(Box& item, int number) {
    std::string text = list_marker_text(item.style().list_style_type, number);
    if (text.empty()) return;
    Box* block = &item;
    while (!block->child_list().empty()) {
      Box* first = as_box(block->child_list().front());
      if (!first || first->style().display != Display::Block || !first->is_in_flow() || first->image) break;
      block = first;
    }
    const auto kind = item.style().list_style_inside ? Word::Kind::Text : Word::Kind::OutsideMarker;
    const auto marker = std::make_shared<Word>(item, kind, std::move(text));
    marker->parent(block->shared_from_this());
    auto& children = block->children();
    if (!children.empty() && children.front()->is_white_space()) children.erase(children.begin());
    children.insert(children.begin(), marker);
  }

  BoxTree& tree_;
  const BoxTree& old_;
  const html::Snapshot& snapshot_;
  const DocumentStyle& styles_;
  ImageCache& images_;
  BoxEnvironment environment_;
  std::vector<NodeIndex> sizes_;
  std::vector<NodeIndex> unchanged_;
};

}  // namespace

BoxTree build_box_tree(std::shared_ptr<const html::Snapshot> snapshot, DocumentStyle styles, const BoxTree& old,
                       FontLibrary& fonts, ImageCache& images, const html::LimitCheck& check_limits) {
  BoxTree tree{.document = old.document, .snapshot = std::move(snapshot), .styles = std::move(styles)};
  BoxTreeBuilder(tree, old, fonts, images, check_limits).build();
  return tree;
}

}  // namespace taskwheel::render
