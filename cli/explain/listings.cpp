#include "cli/explain/listings.h"

#include <algorithm>
#include <boost/json.hpp>

#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/js/text.h"

namespace taskwheel::cli {

Listings::Listings(const Subject& subject) : subject_(subject) {
  if (subject.program.kind == Program::Kind::Page)
    page_ = ascii::with_line_ends(io::decode(subject.program.markup), "\n");
}

std::size_t Listings::index_of(const trace::Frame& frame) {
  const auto [entry, is_new] = indices_.try_emplace(frame.script.get());
  if (is_new) entry->second = add(frame);
  return entry->second;
}

std::size_t Listings::add(const trace::Frame& frame) {
  const auto& [url, line, column] = frame.script->start;
  const std::string text = js::to_well_formed(frame.script->text);
  const std::string name = frame.is_dynamic ? "eval" : trace::file_name_of(url);
  // A script that another made has the page's URL too, and a page that is not UTF-8 may not have decoded.
  const bool is_in_page =
      subject_.wording.is_in_main_file(frame) && (line > 1 || column > 1) && page_.find(text) != std::string::npos;
  if (!is_in_page) {
    listings.push_back(boost::json::object{{"name", name}, {"firstLine", std::max(line, 1)}, {"text", text}});
    return listings.size() - 1;
  }
  const std::size_t index = page_index_.value_or(listings.size());
  if (!std::exchange(page_index_, index))
    listings.push_back(
        boost::json::object{{"name", name}, {"firstLine", 1}, {"text", page_}, {"code", boost::json::array()}});
  listings[index].at("code").as_array().push_back(boost::json::array{line, line + std::ranges::count(text, '\n')});
  return index;
}

}  // namespace taskwheel::cli
