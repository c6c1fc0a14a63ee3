#include "render/style/style_sheet.h"

#include <litehtml/url.h>

#include <algorithm>

#include "render/style/media_queries.h"
#include "render/style/values.h"

namespace taskwheel::render {
namespace {

constexpr int kMaxRuleNesting = 32;
constexpr int kMaxImports = 256;

std::string without_comments(std::string_view text) {
  std::string result;
  char closer = 0;  // Inside a string or an unquoted URL, "/*" is ordinary text.
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\' && i + 1 < text.size()) {
      result += text[i++];
    } else if (closer) {
      if (text[i] == closer || text[i] == '\n') closer = 0;
    } else if (text[i] == '"' || text[i] == '\'') {
      closer = text[i];
    } else if (text[i] == '(' && result.ends_with("url") && text.find_first_of("\"'", i) != i + 1) {
      closer = ')';
    } else if (text.substr(i).starts_with("/*")) {
      i = std::min(text.find("*/", i + 2), text.size()) + 1;
      continue;
    }
    result += text[i];
  }
  return result;
}

/// A declaration or a rule: the text up to a semicolon, or up to and including a block.
struct Statement {
  std::string_view prelude;
  std::optional<std::string_view> block;
};

std::vector<Statement> split_statements(std::string_view text) {
  std::vector<Statement> statements;
  for (std::size_t start = 0; start < text.size();) {
    std::size_t end = std::min(find_top_level(text, ";{", start), text.size());
    Statement& statement = statements.emplace_back(Statement{trim(text.substr(start, end - start))});
    if (end < text.size() && text[end] == '{') {
      start = end + 1;
      end = std::min(find_top_level(text, "}", start), text.size());
      statement.block = text.substr(start, end - start);
    }
    start = end + 1;
  }
  return statements;
}

std::optional<Declaration> parse_declaration(const Statement& statement) {
  const std::size_t colon = statement.prelude.find(':');
  if (statement.block || colon == std::string_view::npos) return std::nullopt;
  const auto name = trim(statement.prelude.substr(0, colon));
  const auto value = statement.prelude.substr(colon + 1);
  const std::size_t bang = find_top_level(value, "!");
  return Declaration{name.starts_with("--") ? std::string(name) : ascii_lowercase(name),
                     std::string(trim(value.substr(0, bang))), bang != std::string_view::npos};
}

// https://drafts.csswg.org/css-nesting-1/#nest-selector
std::vector<std::string> resolve_nesting(std::string_view selector_list, const std::vector<std::string>& parents) {
  constexpr std::size_t kMaxSelectors = 1024;
  std::vector<std::string> selectors;
  for (const auto selector : split(selector_list, ",")) {
    if (parents.empty()) selectors.emplace_back(selector);
    const std::size_t ampersand = find_top_level(selector, "&");
    for (const auto& parent : parents) {
      if (selectors.size() >= kMaxSelectors) break;
      selectors.push_back(ampersand == std::string_view::npos ? parent + " " + std::string(selector)
                                                              : std::string(selector).replace(ampersand, 1, parent));
    }
  }
  return selectors;
}

class SheetParser {
 public:
  SheetParser(html::Size viewport, const html::ResourceReader& read_resource)
      : viewport_(viewport), read_resource_(read_resource) {}

  void parse_sheet(std::string_view text, const std::string& url) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    open_sheets_.push_back(url);
    parse_block(without_comments(text), {}, 0);
    open_sheets_.pop_back();
  }

  std::vector<StyleRule> take_rules() { return std::move(rules_); }

 private:
  /// `selectors` are those of the rule that the block is in, if any.
  void parse_block(std::string_view text, const std::vector<std::string>& selectors, int depth) {
    if (depth > kMaxRuleNesting) return;
    std::optional<std::size_t> own_rule;
    for (const Statement& statement : split_statements(text)) {
      if (statement.prelude.starts_with('@')) {
        parse_at_rule(statement, selectors, depth);
      } else if (statement.block) {
        parse_block(*statement.block, resolve_nesting(statement.prelude, selectors), depth + 1);
      } else if (auto declaration = parse_declaration(statement); declaration && !selectors.empty()) {
        if (!own_rule) {
          own_rule = rules_.size();
          rules_.push_back({selectors, {.base_url = open_sheets_.back()}});
        }
        rules_[*own_rule].block.declarations.push_back(std::move(*declaration));
      }
    }
  }

  void parse_at_rule(const Statement& rule, const std::vector<std::string>& selectors, int depth) {
    const std::size_t name_end = std::min(rule.prelude.find_first_of(" \t\r\n(\"'"), rule.prelude.size());
    const std::string name = ascii_lowercase(rule.prelude.substr(0, name_end));
    const auto parameters = trim(rule.prelude.substr(name_end));
    if (name == "@import") {
      parse_import(parameters);
    } else if (rule.block && (name == "@layer" || (name == "@media" && matches_media(parameters, viewport_)))) {
      parse_block(*rule.block, selectors, depth + 1);
    }
  }

  void parse_import(std::string_view parameters) {
    const auto target = parameters.substr(0, find_top_level(parameters, kWhiteSpace));
    if (!matches_media(parameters.substr(target.size()), viewport_) || ++imports_ > kMaxImports) return;
    const std::string url(unquote(function_arguments(target, "url").value_or(target)));
    const std::string resolved = litehtml::resolve(litehtml::url(open_sheets_.back()), litehtml::url(url)).string();
    if (std::ranges::count(open_sheets_, resolved) > 0) return;
    if (const auto text = read_resource_(url, open_sheets_.back())) parse_sheet(*text, resolved);
  }

  html::Size viewport_;
  const html::ResourceReader& read_resource_;
  std::vector<std::string> open_sheets_;
  std::vector<StyleRule> rules_;
  int imports_ = 0;
};

}  // namespace

std::vector<Declaration> parse_declarations(std::string_view text) {
  std::vector<Declaration> declarations;
  const std::string stripped = without_comments(text);
  for (const Statement& statement : split_statements(stripped)) {
    if (auto declaration = parse_declaration(statement)) declarations.push_back(std::move(*declaration));
  }
  return declarations;
}

std::vector<StyleRule> parse_style_sheet(const html::Snapshot::StyleSheet& sheet, html::Size viewport,
                                         const html::ResourceReader& read_resource) {
  SheetParser parser(viewport, read_resource);
  if (matches_media(sheet.media, viewport)) parser.parse_sheet(sheet.text, sheet.base_url);
  return parser.take_rules();
}

}  // namespace taskwheel::render
