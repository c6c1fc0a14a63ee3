#include "engine/io/urls/idna.h"

#include <unicode/uidna.h>

#include <stdexcept>

#include "engine/io/ascii.h"
#include "engine/io/shared_module.h"
#include "engine/js/text.h"

// ICU's headers add its version to the name of each function, as in uidna_openUTS46_72.
#define TASKWHEEL_QUOTE(text) #text
#define TASKWHEEL_ICU_FUNCTION(name) \
  reinterpret_cast<decltype(&(name))>(load_from_library("libicuuc.so." U_ICU_VERSION_SHORT, TASKWHEEL_QUOTE(name)))

namespace taskwheel::io {
namespace {

/// Deviation: a longer international domain is refused, since ICU's time grows with the square of the number of
/// labels. The DNS allows 253 bytes. The test "an international domain has a greatest length" pins this.
constexpr std::size_t kLongestInternationalDomain = std::size_t{16} * 1024;

/// The URL Standard turns off the checks of hyphens and of the DNS's lengths, which ICU always makes.
constexpr std::uint32_t kIgnoredIdnaErrors = UIDNA_ERROR_LEADING_HYPHEN | UIDNA_ERROR_TRAILING_HYPHEN |
                                             UIDNA_ERROR_HYPHEN_3_4 | UIDNA_ERROR_EMPTY_LABEL |
                                             UIDNA_ERROR_LABEL_TOO_LONG | UIDNA_ERROR_DOMAIN_NAME_TOO_LONG;

/// Any thread may use the result, which lives as long as the process.
const UIDNA* open_uts46() {
  UErrorCode status = U_ZERO_ERROR;
  const UIDNA* uts46 = TASKWHEEL_ICU_FUNCTION(uidna_openUTS46)(
      UIDNA_NONTRANSITIONAL_TO_ASCII | UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ, &status);
  if (U_FAILURE(status)) {
    throw std::runtime_error(std::string("ICU cannot map international domain names: ") +
                             TASKWHEEL_ICU_FUNCTION(u_errorName)(status));
  }
  return uts46;
}

/// Before Unicode 15.1, and so in Debian 12's ICU, the capital sharp s was mapped to "ss", which is another domain.
std::string with_small_sharp_s(std::string_view domain) {
  constexpr std::string_view kCapital = "\u1E9E";
  std::string text(domain);
  for (std::size_t at = 0; (at = text.find(kCapital, at)) != std::string::npos;)
    text.replace(at, kCapital.size(), "\u00DF");
  return text;
}

}  // namespace

std::optional<std::string> domain_to_ascii(std::string_view domain) {
  if (js::is_ascii(domain)) return ascii::lower(domain);
  if (domain.size() > kLongestInternationalDomain) return std::nullopt;
  static const UIDNA* const uts46 = open_uts46();
  static const auto name_to_ascii = TASKWHEEL_ICU_FUNCTION(uidna_nameToASCII_UTF8);

  const std::string name = with_small_sharp_s(domain);
  std::string result;
  UIDNAInfo info = UIDNA_INFO_INITIALIZER;
  UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
  // A call that has too little room says how much it needs.
  while (status == U_BUFFER_OVERFLOW_ERROR) {
    status = U_ZERO_ERROR;
    result.resize(name_to_ascii(uts46, name.data(), static_cast<std::int32_t>(name.size()), result.data(),
                                static_cast<std::int32_t>(result.size()), &info, &status));
  }
  if (U_FAILURE(status) || (info.errors & ~kIgnoredIdnaErrors) != 0) return std::nullopt;
  return result;
}

}  // namespace taskwheel::io
