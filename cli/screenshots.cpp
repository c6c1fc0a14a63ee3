#include "cli/screenshots.h"

#include <utility>

#include "engine/io/output_file.h"
#include "render/render.h"

namespace taskwheel::cli {

void Screenshots::take(html::Page& page, const std::string& path) {
  std::string png = render::to_png(page.paint());
  std::error_code ignored;
  if (is_watched_ || io::is_stream(path) || !std::filesystem::exists(path, ignored))
    return guard_.write(path, OutputKind::Picture, png);
  guard_.check(path, OutputKind::Picture);
  held_.push_back({path, std::move(png)});
}

void Screenshots::write_held() {
  for (const auto& [path, png] : std::exchange(held_, {})) guard_.write(path, OutputKind::Picture, png);
}

}  // namespace taskwheel::cli
