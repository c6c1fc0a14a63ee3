// International domain names.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace taskwheel::io {

/// Maps a domain by UTS 46 and writes it in Punycode, or gives nothing if it is not valid. The first domain that is
/// not ASCII loads ICU; if that fails, this throws std::runtime_error naming the cause.
/// https://url.spec.whatwg.org/#concept-domain-to-ascii
std::optional<std::string> domain_to_ascii(std::string_view domain);

}  // namespace taskwheel::io
