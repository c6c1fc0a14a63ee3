#pragma once

#include "html/parser/tree_steps.h"

namespace taskwheel::html {

class ScriptElement;

/// Tells the user if `bytes`, from `url`, lost characters on becoming `text`.
void warn_if_garbled(const Document& document, std::string_view url, std::string_view bytes, std::string_view text);

/// Builds a window's document from its markup, stopping at each script.
/// https://html.spec.whatwg.org/multipage/parsing.html#scriptEndTag
class DocumentParser {
 public:
  /// Decodes a page by its byte-order mark or <meta> charset, and otherwise as UTF-8.
  DocumentParser(Document& document, std::string_view bytes);
  /// For document.open(): all input will come from `write`.
  explicit DocumentParser(Document& document);
  ~DocumentParser();

  /// Goes on until the end of the input, which returns true, or until a script must be waited for.
  bool resume();

  [[nodiscard]] bool has_insertion_point() const { return insertion_point_.has_value(); }
  /// Adds markup at the insertion point, and parses up to there.
  void write(std::string_view markup);
  /// Ends the input of a parser that document.open() made. Returns false for any other.
  bool close();

  /// Parsing waits until `script` is ready, then runs it.
  void block_on(ScriptElement& script);

 private:
  /// A place in the input, counted from its end so that writing before it does not move it.
  using Remaining = std::size_t;

  void parse_until(Remaining limit);
  void reparse(Remaining limit);
  void finish_script(const TreeStep& step);

  Document& document_;
  std::string input_;
  ParsedTree tree_;
  std::pair<std::size_t, Remaining> parsed_;  ///< The input's size and the limit when `tree_` was made.
  TreeBuilder builder_;
  std::size_t last_text_size_ = 0;
  std::optional<Remaining> insertion_point_;
  bool is_script_created_ = false;
  js::Ref<ScriptElement> blocking_script_;
  Remaining after_blocking_script_ = 0;
};

}  // namespace taskwheel::html
