#include "html/parser/document_parser.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/js/realm.h"
#include "engine/loop/event_loop.h"
#include "engine/loop/scoped_value.h"
#include "engine/web/global_scope.h"
#include "html/dom/character_data.h"
#include "html/dom/document.h"
#include "html/scripting/script_element.h"
#include "html/window/document_loader.h"

namespace taskwheel::html {
namespace {

std::string label_of_meta(const TreeStep& meta) {
  std::string label;
  bool is_content_type = false;
  for (const auto& attribute : meta.attributes) {
    if (attribute.name.local == "charset") return std::string(ascii::trim(attribute.value));
    if (attribute.name.local == "content") label = io::charset_of(attribute.value);
    is_content_type |=
        attribute.name.local == "http-equiv" && ascii::equals_ignoring_case(attribute.value, "content-type");
  }
  return is_content_type ? label : "";
}

/// Empty if there is none.
std::string declared_encoding(const ParsedTree& tree) {
  for (const TreeStep& step : tree.steps) {
    if (step.name.local != "meta") continue;
    const auto name = io::encoding_for(label_of_meta(step));
    // A declaration that could be read as UTF-8 is not in UTF-16, whatever it says.
    if (name) return std::string(name->starts_with("UTF") ? "" : name == "x-user-defined" ? "windows-1252" : *name);
  }
  return {};
}

}  // namespace

void warn_if_garbled(const Document& document, std::string_view url, std::string_view bytes, std::string_view text) {
  constexpr std::string_view kReplacement = "\uFFFD";
  const std::size_t at = text.find(kReplacement);
  if (at == std::string_view::npos || bytes.find(kReplacement) != std::string_view::npos) return;
  const auto& global = web::GlobalScope::of(document.realm());
  global.warn(fmt::format(
      "{}:{}: this is not {} text, so some characters are lost; save the file as UTF-8, or name its "
      "encoding in the page's <meta charset>",
      global.environment().site.with_paths(url), std::ranges::count(text.substr(0, at), '\n') + 1, document.encoding));
}

DocumentParser::DocumentParser(Document& document, std::string_view bytes)
    : document_(document), input_(io::decode(bytes)), builder_(document, TreeBuilder::Origin::Document) {
  reparse(0);
  if (const auto marked = io::encoding_by_mark(bytes)) {
    document.encoding = *marked;
  } else if (const std::string label = declared_encoding(tree_); !label.empty()) {
    document.encoding = label;
    input_ = io::decode(bytes, label);
    reparse(0);
  }
  warn_if_garbled(document, document.url.without_fragment(), bytes, input_);
  document.is_in_quirks_mode = tree_.is_in_quirks_mode;
}

DocumentParser::DocumentParser(Document& document)
    : document_(document),
      builder_(document, TreeBuilder::Origin::Document),
      insertion_point_(0),
      is_script_created_(true) {}

DocumentParser::~DocumentParser() = default;

bool DocumentParser::resume() {
  for (parse_until(0); blocking_script_; parse_until(0)) {
    if (!blocking_script_->is_ready() || DocumentLoader::of(document_).has_script_blocking_style_sheet()) return false;
    const ScopedValue insertion_point(insertion_point_, after_blocking_script_);
    std::exchange(blocking_script_, nullptr)->execute();
  }
  return !is_script_created_;
}

void DocumentParser::write(std::string_view markup) {
  input_.insert(input_.size() - *insertion_point_, markup);
  parse_until(*insertion_point_);
}

bool DocumentParser::close() {
  if (!std::exchange(is_script_created_, false)) return false;
  insertion_point_.reset();
  parsed_ = {SIZE_MAX, 0};
  return true;
}

void DocumentParser::block_on(ScriptElement& script) {
  blocking_script_ = script;
  after_blocking_script_ = insertion_point_.value_or(0);
}

void DocumentParser::parse_until(Remaining limit) {
  while (!blocking_script_ && !document_.realm().loop().stopped()) {
    if (parsed_ != std::pair(input_.size(), limit)) reparse(limit);
    if (builder_.steps_taken() >= tree_.steps.size()) return;
    // Taken out, since a script may replace the list.
    const TreeStep step = std::move(tree_.steps[builder_.steps_taken()]);
    last_text_size_ = step.text.size();
    builder_.take(step);
    if (step.kind == TreeStep::Kind::EndOfScript) finish_script(step);
  }
}

/// More input leaves the steps already taken as they were, except that the last text may have grown.
void DocumentParser::reparse(Remaining limit) {
  parsed_ = {input_.size(), limit};
  tree_ = parse_tree(document_.realm(), std::string_view(input_).substr(0, input_.size() - limit));
  // What only the end of the input implies must wait for the real end.
  while ((limit > 0 || insertion_point_) && !tree_.steps.empty() && tree_.steps.back().is_implied)
    tree_.steps.pop_back();

  const std::size_t taken = builder_.steps_taken();
  if (taken == 0 || taken > tree_.steps.size()) return;
  const std::string text = tree_.steps[taken - 1].text;
  if (auto* node = js::as<Text>(builder_.node_of(taken - 1)); node && text.size() > last_text_size_) {
    node->append_data(text.substr(std::exchange(last_text_size_, text.size())));
  }
}

void DocumentParser::finish_script(const TreeStep& step) {
  const js::Ref script = js::as<ScriptElement>(builder_.node_of(step.parent));
  if (!script) return;
  js::Realm& realm = document_.realm();
  const Remaining after_script = input_.size() - step.end_offset;
  if (!realm.is_running_script()) realm.loop().perform_microtask_checkpoint();
  const ScopedValue insertion_point(insertion_point_, after_script);
  script->prepare_for_parser(step.position.line, step.position.column);
}

}  // namespace taskwheel::html
