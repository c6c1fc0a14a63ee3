#include "engine/trace/places.h"

#include <algorithm>

namespace taskwheel::trace {
namespace {

bool is_in_script(const Frame& frame) { return frame.script != nullptr; }

bool is_users_own(const Frame& frame) {
  if (!frame.script || frame.is_dynamic) return false;
  const std::string& url = frame.script->start.url;
  return url.find("/node_modules/") == std::string::npos && !url.ends_with(".min.js");
}

}  // namespace

std::optional<Frame> user_frame(std::span<const Frame> stack) {
  auto found = std::ranges::find_if(stack, &is_users_own);
  if (found == stack.end()) found = std::ranges::find_if(stack, &is_in_script);
  return found == stack.end() ? std::nullopt : std::optional(*found);
}

std::optional<Frame> logging_frame(std::span<const Frame> stack) {
  const std::span calls(std::ranges::find_if(stack, &is_in_script), stack.end());
  const bool is_wrapper = calls.size() > 1 && !calls[0].is_top_level && is_users_own(calls[1]) &&
                          (calls[0].function == "log" || calls[0].script->start.url != calls[1].script->start.url);
  return user_frame(calls.subspan(is_wrapper ? 1 : 0));
}

std::string called_api(std::span<const Frame> stack) {
  const auto caller = std::ranges::find_if(stack, &is_in_script);
  return caller == stack.begin() || caller == stack.end() ? "" : (caller - 1)->function;
}

}  // namespace taskwheel::trace
