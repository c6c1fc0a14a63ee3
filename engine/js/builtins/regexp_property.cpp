// https://tc39.es/ecma262/#sec-runtime-semantics-unicodematchproperty-p
#include "engine/js/builtins/regexp_property.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "engine/js/builtins/regexp_pattern.h"
#include "engine/js/builtins/regexp_pcre2_code.h"

namespace taskwheel::js {
namespace {

/// PCRE2 knows the general categories by their short names only.
constexpr std::pair<std::string_view, std::string_view> kGeneralCategories[] = {{"Cased_Letter", "LC"},
                                                                                {"Close_Punctuation", "Pe"},
                                                                                {"Combining_Mark", "M"},
                                                                                {"Connector_Punctuation", "Pc"},
                                                                                {"Control", "Cc"},
                                                                                {"Currency_Symbol", "Sc"},
                                                                                {"Dash_Punctuation", "Pd"},
                                                                                {"Decimal_Number", "Nd"},
                                                                                {"Enclosing_Mark", "Me"},
                                                                                {"Final_Punctuation", "Pf"},
                                                                                {"Format", "Cf"},
                                                                                {"Initial_Punctuation", "Pi"},
                                                                                {"Letter", "L"},
                                                                                {"Letter_Number", "Nl"},
                                                                                {"Line_Separator", "Zl"},
                                                                                {"Lowercase_Letter", "Ll"},
                                                                                {"Mark", "M"},
                                                                                {"Math_Symbol", "Sm"},
                                                                                {"Modifier_Letter", "Lm"},
                                                                                {"Modifier_Symbol", "Sk"},
                                                                                {"Nonspacing_Mark", "Mn"},
                                                                                {"Number", "N"},
                                                                                {"Open_Punctuation", "Ps"},
                                                                                {"Other", "C"},
                                                                                {"Other_Letter", "Lo"},
                                                                                {"Other_Number", "No"},
                                                                                {"Other_Punctuation", "Po"},
                                                                                {"Other_Symbol", "So"},
                                                                                {"Paragraph_Separator", "Zp"},
                                                                                {"Private_Use", "Co"},
                                                                                {"Punctuation", "P"},
                                                                                {"Separator", "Z"},
                                                                                {"Space_Separator", "Zs"},
                                                                                {"Spacing_Mark", "Mc"},
                                                                                {"Surrogate", "Cs"},
                                                                                {"Symbol", "S"},
                                                                                {"Titlecase_Letter", "Lt"},
                                                                                {"Unassigned", "Cn"},
                                                                                {"Uppercase_Letter", "Lu"},
                                                                                {"cntrl", "Cc"},
                                                                                {"digit", "Nd"},
                                                                                {"punct", "P"}};

/// The properties without a value that JavaScript allows, with a space on each side. PCRE2 has others besides, and
/// takes any spelling.
constexpr std::string_view kBinaryProperties =
    " ASCII ASCII_Hex_Digit AHex Alphabetic Alpha Any Bidi_Control Bidi_C Bidi_Mirrored Bidi_M Case_Ignorable CI Cased "
    "Changes_When_Casefolded CWCF Changes_When_Casemapped CWCM Changes_When_Lowercased CWL "
    "Changes_When_NFKC_Casefolded CWKCF Changes_When_Titlecased CWT Changes_When_Uppercased CWU Dash "
    "Default_Ignorable_Code_Point DI Deprecated Dep Diacritic Dia Emoji Emoji_Component EComp Emoji_Modifier EMod "
    "Emoji_Modifier_Base EBase Emoji_Presentation EPres Extended_Pictographic ExtPict Extender Ext Grapheme_Base "
    "Gr_Base Grapheme_Extend Gr_Ext Hex_Digit Hex IDS_Binary_Operator IDSB IDS_Trinary_Operator IDST ID_Continue IDC "
    "ID_Start IDS Ideographic Ideo Join_Control Join_C Logical_Order_Exception LOE Lowercase Lower Math "
    "Noncharacter_Code_Point NChar Pattern_Syntax Pat_Syn Pattern_White_Space Pat_WS Quotation_Mark QMark Radical "
    "Regional_Indicator RI Sentence_Terminal STerm Soft_Dotted SD Terminal_Punctuation Term Unified_Ideograph UIdeo "
    "Uppercase Upper Variation_Selector VS White_Space WSpace space XID_Continue XIDC XID_Start XIDS ";

/// Empty if there is no such category.
std::string_view short_category_name(std::string_view name) {
  for (const auto& [long_name, short_name] : kGeneralCategories) {
    if (name == long_name || name == short_name) return short_name;
  }
  return {};
}

/// Whether each word has a capital first letter and no other.
bool is_spelt_like_script(std::string_view name) {
  char previous = '_';
  return name == "SignWriting" || std::ranges::all_of(name, [&](char letter) {
           return std::exchange(previous, letter) == '_' ? std::isupper(letter) : std::islower(letter) || letter == '_';
         });
}

/// Empty if JavaScript has no such property.
std::string name_for_pcre2(std::string_view name) {
  const std::size_t equals = name.find('=');
  if (equals == std::string_view::npos) {
    const bool is_binary = kBinaryProperties.find(fmt::format(" {} ", name)) != std::string_view::npos;
    return std::string(is_binary ? name : name == "Assigned" ? "^Cn" : short_category_name(name));
  }
  const std::string_view key = name.substr(0, equals);
  const std::string_view value = name.substr(equals + 1);
  if (key == "General_Category" || key == "gc") return std::string(short_category_name(value));
  const bool is_script = key == "Script" || key == "sc" || key == "Script_Extensions" || key == "scx";
  return std::string(is_script && is_spelt_like_script(value) ? name : "");
}

/// PCRE2 10.42 leaves out the mirrored characters that have no partner, and never takes a character out of the two
/// shared scripts when its extensions name others.
bool is_wrong_in_pcre2(std::string_view name) {
  constexpr std::string_view kSharedScripts[] = {"=Common", "=Zyyy", "=Inherited", "=Zinh", "=Qaai"};
  if (!name.starts_with("scx=") && !name.starts_with("Script_Extensions=")) return name.starts_with("Bidi_M");
  return std::ranges::any_of(kSharedScripts, [&](std::string_view script) { return name.ends_with(script); });
}

}  // namespace

UnicodeProperty::UnicodeProperty(std::string_view name, bool is_complement) {
  const std::string known_name = name_for_pcre2(name);
  if (known_name.empty()) throw RegExpError{"Invalid property name"};
  escape_ = fmt::format("\\{}{{{}}}", is_complement ? 'P' : 'p', known_name);
  if (!is_wrong_in_pcre2(name)) code_ = Pcre2Code::compile(escape_, PCRE2_ANCHORED);
  if (!code_) throw RegExpError{fmt::format("The property {} is unknown or not supported", name)};
}

bool UnicodeProperty::contains(char32_t code) const { return code_->match({&code, 1}, 0, nullptr) >= 0; }

}  // namespace taskwheel::js
