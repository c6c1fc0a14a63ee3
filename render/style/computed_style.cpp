#include "render/style/computed_style.h"

#include <algorithm>

#include "render/style/properties.h"

namespace taskwheel::render {
namespace {

using Blocks = std::span<const DeclarationBlock* const>;

constexpr std::string_view kVariableOpening = "var(";
/// Ends cycles, and definitions that double at each step.
constexpr int kMaxSubstitutions = 256;

/// Keywords, units and colours ignore case. Strings and URLs do not.
std::string fold_case(std::string_view value) {
  const std::size_t literal = std::min({value.find_first_of("\"'"), value.find("url("), value.size()});
  return ascii_lowercase(value.substr(0, literal)).append(value.substr(literal));
}

void for_each_declaration(Blocks blocks, const auto& visit) {
  for (const bool important : {false, true}) {
    for (const DeclarationBlock* block : blocks) {
      for (const Declaration& declaration : block->declarations) {
        if (declaration.important == important) visit(declaration, *block);
      }
    }
  }
}

void apply_custom_properties(Blocks blocks, ComputedStyle& style) {
  std::shared_ptr<CustomProperties> own;
  for_each_declaration(blocks, [&](const Declaration& declaration, const DeclarationBlock&) {
    if (!declaration.name.starts_with("--")) return;
    if (!own)
      own = std::make_shared<CustomProperties>(style.custom_properties ? *style.custom_properties : CustomProperties());
    (*own)[declaration.name] = declaration.value;
  });
  if (own) style.custom_properties = own;
}

}  // namespace

// https://drafts.csswg.org/css-variables-1/#substitute-a-var
std::optional<std::string> substitute_variables(std::string value, const CustomProperties* variables) {
  for (int count = 0; count < kMaxSubstitutions; ++count) {
    const std::size_t start = value.find(kVariableOpening);
    if (start == std::string::npos) return value;
    const std::size_t first = start + kVariableOpening.size();
    const std::size_t end = find_top_level(value, ")", first);
    if (end == std::string::npos) break;
    const std::string arguments = value.substr(first, end - first);
    const std::size_t comma = arguments.find(',');
    const auto name = trim(std::string_view(arguments).substr(0, comma));
    if (variables && variables->contains(name)) {
      value.replace(start, end + 1 - start, variables->find(name)->second);
    } else if (comma != std::string::npos) {
      value.replace(start, end + 1 - start, trim(std::string_view(arguments).substr(comma + 1)));
    } else {
      break;
    }
  }
  return std::nullopt;
}

std::vector<CascadedValue> collect_longhands(Blocks blocks, const CustomProperties* variables) {
  std::vector<CascadedValue> values;
  for_each_declaration(blocks, [&](const Declaration& declaration, const DeclarationBlock& block) {
    if (declaration.name.starts_with("--")) return;
    auto longhands = declaration.longhands;
    if (!longhands) {
      std::string text = substitute_variables(declaration.value, variables).value_or("unset");
      if (declaration.name != "font-family" && !declaration.name.ends_with("-name")) text = fold_case(text);
      longhands = std::make_shared<std::vector<LonghandValue>>(expand_shorthand(declaration.name, text));
      if (declaration.value.find(kVariableOpening) == std::string::npos) declaration.longhands = longhands;
    }
    for (const LonghandValue& longhand : *longhands) values.push_back({{longhands, &longhand}, block.base_url});
  });
  return values;
}

ComputedStyle inherit_from(const ComputedStyle& parent) { return {static_cast<const InheritedStyle&>(parent)}; }

ComputedStyle compute_style(Blocks blocks, const ComputedStyle& parent, ValueContext context) {
  static const ComputedStyle initial{};
  static const Longhand* const font_size = find_longhand("font-size");
  static const Longhand* const color = find_longhand("color");
  ComputedStyle style = inherit_from(parent);
  apply_custom_properties(blocks, style);
  const auto values = collect_longhands(blocks, style.custom_properties.get());

  // Other values are relative to the font size and the colour, so these two come first.
  for (const bool basis_pass : {true, false}) {
    context.font_size = style.font_size;
    context.current_color = style.color;
    for (const auto& [longhand, base_url] : values) {
      const Longhand* property = longhand->property;
      if (!property || (property == font_size || property == color) != basis_pass) continue;
      const std::string_view value = longhand->value;
      context.base_url = base_url;
      if (value == "inherit") {
        property->copy(style, parent);
      } else if (value == "initial") {
        property->copy(style, initial);
      } else if (value == "unset") {
        property->copy(style, inherit_from(parent));
      } else {
        property->set(style, value, context);
      }
    }
  }
  return style;
}

}  // namespace taskwheel::render
