// Any text serves as a style sheet: it is parsed, cascaded and serialised.
#include "render/style/cascade.h"
#include "tests/fuzz/fuzzer.h"

void taskwheel::testing::fuzz(std::string_view input) {
  const html::Snapshot snapshot{.nodes = {{.tag = "html"}, {.tag = "p", .attributes = {{"style", std::string(input)}}}},
                                .style_sheets = {{std::string(input)}},
                                .viewport = {800, 600}};
  const html::LimitCheck no_limits = [] {};
  render::Cascade cascade([](auto&&...) { return std::nullopt; }, no_limits);
  cascade.set_document(std::make_shared<const html::Snapshot>(snapshot));
  require(cascade.compute().size() == 2);
  cascade.computed_values(1, "before");
}
