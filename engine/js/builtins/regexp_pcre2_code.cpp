#include "engine/js/builtins/regexp_pcre2_code.h"

#include <vector>

#include "engine/js/duktape/config.h"

namespace taskwheel::js {

std::unique_ptr<Pcre2Code> Pcre2Code::compile(std::string_view text, std::uint32_t options) {
  const Pcre2Pointer<pcre2_compile_context> context(pcre2_compile_context_create(nullptr), &pcre2_compile_context_free);
  if (!context) throw std::bad_alloc();
  // Our parser has limited the depth.
  pcre2_set_parens_nest_limit(context.get(), UINT32_MAX);
  pcre2_set_compile_recursion_guard(
      context.get(), [](std::uint32_t, void*) -> int { return hooks::is_native_stack_exhausted(); }, nullptr);
  const std::vector<PCRE2_UCHAR> units(text.begin(), text.end());
  int error = 0;
  PCRE2_SIZE offset = 0;
  Pcre2Pointer<pcre2_code> code(pcre2_compile(units.data(), units.size(), options, &error, &offset, context.get()),
                                &pcre2_code_free);
  return code ? std::make_unique<Pcre2Code>(std::move(code)) : nullptr;
}

Pcre2Code::Pcre2Code(Pcre2Pointer<pcre2_code> code)
    : code_(std::move(code)),
      data_(pcre2_match_data_create_from_pattern(code_.get(), nullptr), &pcre2_match_data_free) {
  if (!data_) throw std::bad_alloc();
}

}  // namespace taskwheel::js
