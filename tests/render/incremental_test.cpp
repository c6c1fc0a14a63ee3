// A renderer that keeps work from earlier snapshots must answer exactly as one that starts from nothing.
#include <list>
#include <random>

#include "tests/render/rendered_page.h"

namespace taskwheel::render {
namespace {

constexpr std::array kChangingTags{"div", "div",   "p",  "span", "b",  "ol",     "li",
                                   "li",  "table", "tr", "td",   "td", "button", "br"};
constexpr std::array kChangingTexts{"a", " ", "two words ",
                                    " some words that are long enough to need another line or two"};
constexpr std::array kChangingStyles{"",
                                     "",
                                     "float: left; width: 40px; height: 30px; background: red",
                                     "float: right",
                                     "clear: both",
                                     "position: absolute; right: 5px; background: lime",
                                     "position: relative; top: 3px",
                                     "display: flex; gap: 4px",
                                     "display: inline-block; border: 1px solid",
                                     "display: none",
                                     "margin: 12px; padding: 0 2%",
                                     "width: 50%; text-align: center",
                                     "height: 40px; overflow: auto",
                                     "font-size: 20px; vertical-align: bottom"};

class ChangingDocument {
 public:
  explicit ChangingDocument(unsigned seed) : random_(seed) {}

  void change() {
    std::vector<Item*> elements;
    collect(root_, elements);
    Item& item = *elements[below(elements.size())];
    const auto child = std::next(item.children.begin(), below(item.children.size() + 1));
    const std::size_t kind = below(10);
    if (kind < 2 && &item != &root_) {
      item.style = pick(kChangingStyles);
      item.scroll = static_cast<int>(below(2)) * 10;
    } else if (kind == 2 && child != item.children.end()) {
      item.children.erase(child);
    } else if (kind == 3 && child != item.children.end()) {
      item.children.splice(item.children.begin(), item.children, child);
    } else if (kind < 7) {
      item.children.insert(child, {++last_key_, "", pick(kChangingTexts)});
    } else {
      item.children.insert(child, {++last_key_, pick(kChangingTags), "", pick(kChangingStyles)});
    }
  }

  [[nodiscard]] html::Snapshot snapshot() const {
    html::Snapshot snapshot{.style_sheets = {{"p + p, li:first-child { color: blue; padding-left: 4px }"
                                              "td { border: 1px solid } b:empty::before { content: '-' }"}},
                            .viewport = {240, 200}};
    add(root_, 0, snapshot);
    return snapshot;
  }

 private:
  struct Item {
    std::uintptr_t key;
    std::string tag;
    std::string text;
    std::string style;
    int scroll = 0;
    std::list<Item> children;
  };

  std::size_t below(std::size_t count) { return random_() % count; }
  const char* pick(const auto& choices) { return choices[below(choices.size())]; }

  static void collect(Item& item, std::vector<Item*>& elements) {
    if (!item.tag.empty()) elements.push_back(&item);
    for (Item& child : item.children) collect(child, elements);
  }

  static void add(const Item& item, html::NodeIndex parent, html::Snapshot& snapshot) {
    const auto index = static_cast<html::NodeIndex>(snapshot.nodes.size());
    snapshot.nodes.push_back(
        {.parent = parent, .tag = item.tag, .text = item.text, .scroll = {0, item.scroll}, .key = item.key});
    if (!item.style.empty()) snapshot.nodes.back().attributes = {{"style", item.style}};
    for (const Item& child : item.children) add(child, index, snapshot);
  }

  std::mt19937 random_;
  Item root_{0, "html"};
  std::uintptr_t last_key_ = 0;
};

std::vector<html::Rect> all_fragments(html::Renderer& renderer, std::size_t count) {
  std::vector<html::Rect> rects;
  for (html::NodeIndex i = 0; i < count; ++i) {
    const html::BoxGeometry box = renderer.geometry(i).value_or(html::BoxGeometry());
    rects.insert(rects.end(), box.fragments.begin(), box.fragments.end());
    rects.push_back(
        {box.scroll.y, static_cast<int>(box.container.value_or(0)), box.scroll_size.width, box.scroll_size.height});
  }
  return rects;
}

TEST_CASE("layout after a change equals layout from nothing") {
  const auto no_files = [](std::string_view, std::string_view) { return std::nullopt; };
  const auto keeping = create_renderer(no_files);
  const auto forgetting = create_renderer(no_files);
  for (unsigned seed = 1; seed <= 4; ++seed) {
    ChangingDocument document(seed);
    for (int round = 0; round < 60; ++round) {
      for (int i = 0; i < 3; ++i) document.change();
      const html::Snapshot snapshot = document.snapshot();
      keeping->set_document(snapshot);
      // Only its fonts outlast an empty document.
      forgetting->set_document({.nodes = {{.tag = "empty"}}});
      forgetting->content_size();
      forgetting->set_document(snapshot);

      INFO("seed ", seed, ", round ", round);
      REQUIRE(all_fragments(*keeping, snapshot.nodes.size()) == all_fragments(*forgetting, snapshot.nodes.size()));
      REQUIRE(keeping->paint({}, {}).pixels == forgetting->paint({}, {}).pixels);
      REQUIRE(keeping->hit_test({30, 30}, {}) == forgetting->hit_test({30, 30}, {}));
    }
  }
}

}  // namespace
}  // namespace taskwheel::render
