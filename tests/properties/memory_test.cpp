// Under AddressSanitizer malloc keeps no figures, and LeakSanitizer does the checking as the program ends.
#include <doctest/doctest.h>
#include <malloc.h>

#include "engine/js/collector.h"
#include "tests/properties/test_page.h"

namespace taskwheel::testing {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr int kRounds = 10;
#else
constexpr int kRounds = 1000;
#endif

/// Each task makes nodes with listeners, an observer, promises and cycles, and drops them.
constexpr const char* kChurn = R"(
  const churn = (left) => {
    const node = document.body.appendChild(document.createElement('div'));
    const cycle = {node, weak: new WeakMap([[node, node]]), signal: new AbortController().signal};
    node.cycle = cycle;
    node.id = 'node' + left;
    node.addEventListener('ping', () => cycle, {signal: cycle.signal});
    new MutationObserver(() => cycle).observe(node, {childList: true, subtree: true});
    node.innerHTML = '<b>text</b>';
    node.dispatchEvent(new Event('ping'));
    (async () => { await new Promise(() => cycle); })();
    Promise.resolve(cycle).then(() => node.remove());
    clearTimeout(setTimeout(() => cycle, 1e6));
    new MessageChannel().port1.onmessage = () => cycle;
    if (left > 0) setTimeout(churn, 0, left - 1);
  };)";

std::ptrdiff_t bytes_in_use() {
  const struct mallinfo2 figures = mallinfo2();
  return static_cast<std::ptrdiff_t>(figures.uordblks + figures.hblkhd);
}

/// Blocks that malloc has cached count as in use.
constexpr std::ptrdiff_t kSlack = 100'000;

}  // namespace

TEST_CASE("what tasks make and drop does not pile up") {
  TestPage page;
  page.run(kChurn);
  const auto after_churning = [&](int tasks) {
    CHECK(page.run("churn(" + std::to_string(tasks) + ")") == "");
    js::collect_garbage(page.page.realm());
    return bytes_in_use();
  };
  const std::ptrdiff_t before = after_churning(3 * kRounds);
  CHECK(after_churning(15 * kRounds) - before < kSlack);
}

TEST_CASE("a page leaves nothing behind, even one that was stopped in mid-flight") {
  const auto after_pages = [](int count) {
    for (int index = 0; index < count; ++index) {
      TestPage page("<p onclick='x'>text", {.output_megabytes = 1e-6});
      page.run(kChurn +
               std::string("churn(3); fetch('x'); /a+/.test('a'); setInterval(() => console.log(churn(0)), 1)"));
      REQUIRE(page.page.loop().stopped());
    }
    return bytes_in_use();
  };
  const std::ptrdiff_t before = after_pages(kRounds / 10);
  CHECK(after_pages(kRounds) - before < kSlack);
}

}  // namespace taskwheel::testing
