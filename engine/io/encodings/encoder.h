// Text in the web's older encodings, which a page that uses one needs for the queries of its URLs.
#pragma once

#include <string>
#include <string_view>

namespace taskwheel::io {

/// Converts well-formed UTF-8. `substitute` gives the ASCII text to write for a character that the encoding lacks.
/// UTF-16, the replacement encoding and an unknown label all mean UTF-8.
/// https://encoding.spec.whatwg.org/#encode-or-fail
std::string encode(std::string_view text, std::string_view label, std::string (*substitute)(char32_t code));

}  // namespace taskwheel::io
