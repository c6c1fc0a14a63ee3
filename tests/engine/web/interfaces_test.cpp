#include <doctest/doctest.h>

#include "tests/engine/web/test_global.h"

namespace taskwheel::testing {

TEST_CASE("a URL and its search parameters stay in step") {
  CHECK(run_on_web(R"(
    const url = new URL('../b?z=1&a=%C3%A9+x#h', 'https://example.com/a/c');
    log(url.pathname, url.searchParams.get('a'));
    url.searchParams.append('z', '&');
    url.searchParams.sort();
    log(url.href);
    url.search = 'q=1&q=2';
    url.searchParams.delete('q', '1');
    log([...url.searchParams].join(), URL.canParse('/x'), URL.parse('/x')))") ==
        "/b é x | https://example.com/b?a=%C3%A9+x&z=1&z=%26#h | q,2 false null");
  CHECK(run_on_web("new URL('nowhere')").ends_with("Invalid URL 'nowhere'."));
}

TEST_CASE("headers refuse what could not be sent") {
  CHECK(run_on_web("new Headers({'a b': 1})").ends_with("'a b' is not a valid header name."));
  CHECK(run_on_web("new Headers().set('a', 'b\\nc')").ends_with("has a line break or a null in its value."));
  CHECK(run_on_web("Response.error().headers.set('a', 'b')").ends_with("these headers are immutable."));
}

TEST_CASE("a request takes the body of the one that it is made from, and a clone does not") {
  CHECK(run_on_web(R"(
    const first = new Request('/x', {method: 'post', body: 'b', redirect: 'manual'});
    const clone = first.clone();
    log(first.bodyUsed, new Request(first).method, first.bodyUsed, clone.redirect, clone.mode, await clone.text());
    log(await Response.json([1]).text()))") == "false POST true manual cors b | [1]");
}

TEST_CASE("blobs and files slice, clone and keep their type") {
  CHECK(run_on_web(R"(
    const file = structuredClone(new File(['a', Uint8Array.of(98), new Blob(['c'])], 'n', {type: 'A/B', lastModified: 7}));
    log(file.name, file.type, file.lastModified, await file.slice(-2).text(), file.slice(2, 1).size))") ==
        "n a/b 7 bc 0");
}

TEST_CASE("text is encoded in whole characters") {
  CHECK(run_on_web(R"(log(new TextEncoder().encode('é\ud800').join()))") == "195,169,239,191,189");
  CHECK(run_on_web("log(JSON.stringify(new TextEncoder().encodeInto('a😀', new Uint8Array(4))))") ==
        R"({"read":1,"written":1})");
}

TEST_CASE("text is decoded across chunks, in any known encoding") {
  CHECK(run_on_web(R"(
    const bytes = (...values) => Uint8Array.from(values);
    for (const [label, first, rest] of [['utf8', [0xEF, 0xBB, 0xBF, 0xE4], [0xB8, 0xAD]], ['GB2312', [0xD6], [0xD0]]]) {
      const decoder = new TextDecoder(label);
      log(decoder.encoding, decoder.decode(bytes(...first), {stream: true}) + decoder.decode(bytes(...rest)));
    }
    log(new TextDecoder().decode(bytes(0xED, 0xA0, 0x80, 65, 0xF0, 0x9F)));
    new TextDecoder('utf-8', {fatal: true}).decode(bytes(0xFF)))")
            .starts_with("utf-8 中 | gbk 中 | \uFFFD\uFFFD\uFFFDA\uFFFD | Uncaught TypeError"));
  CHECK(run_on_web("new TextDecoder('morse')") == "Uncaught RangeError: 'morse' is not a known encoding");
}

TEST_CASE("random values repeat from run to run") {
  const std::string script = "log(crypto.randomUUID(), crypto.getRandomValues(new Uint32Array(2)).join())";
  CHECK(run_on_web(script) == run_on_web(script));
  CHECK(run_on_web("log(/^\\w{8}-\\w{4}-4\\w{3}-[89ab]\\w{3}-\\w{12}$/.test(crypto.randomUUID()))") == "true");
  CHECK(run_on_web("crypto.getRandomValues(new Float32Array(1))").starts_with("Uncaught TypeMismatchError"));
}

TEST_CASE("a measure spans its marks") {
  CHECK(run_on_web(R"(
    performance.mark('b', {startTime: 9});
    performance.mark('a', {startTime: 2, detail: [1]});
    log(performance.measure('m', 'a', 'b').duration, performance.measure('n', {end: 'b', duration: 1}).startTime);
    performance.clearMeasures('m');
    log(performance.getEntries().map(({name}) => name).join(), performance.getEntriesByName('a')[0].detail[0]);
    performance.measure('x', 'missing'))") ==
        "7 8 | a,n,b 1 | Uncaught SyntaxError: The mark 'missing' does not exist.");
}

}  // namespace taskwheel::testing
