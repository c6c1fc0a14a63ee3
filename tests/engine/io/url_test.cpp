#include "engine/io/url.h"

#include <doctest/doctest.h>

#include "engine/io/encoding.h"

namespace taskwheel::io {
namespace {

std::string resolve(std::string_view input, std::string_view base = "http://a.test/dir/page.html?q#f") {
  const auto base_url = Url::parse(base);
  const auto url = Url::parse(input, &*base_url);
  return url ? url->href() : "invalid";
}

TEST_CASE("relative URLs resolve as in browsers") {
  CHECK(resolve("x.js") == "http://a.test/dir/x.js");
  CHECK(resolve("") == "http://a.test/dir/page.html?q");
  CHECK(resolve("#top") == "http://a.test/dir/page.html?q#top");
  CHECK(resolve("?z") == "http://a.test/dir/page.html?z");
  CHECK(resolve("../../%2e%2E/x/.") == "http://a.test/x/");
  CHECK(resolve("//B.test:80") == "http://b.test/");
  CHECK(resolve(" sub\\a b\n.js ") == "http://a.test/dir/sub/a%20b.js");
  CHECK(resolve("中.js?中#中") == "http://a.test/dir/%E4%B8%AD.js?%E4%B8%AD#%E4%B8%AD");
  CHECK(resolve("data:text/plain,a b") == "data:text/plain,a b");
}

TEST_CASE("some URLs are not valid") {
  CHECK(resolve("http://") == "invalid");
  CHECK(resolve("http://a b/") == "invalid");
  CHECK(resolve("http://a:99999/") == "invalid");
  CHECK(resolve("x", "about:blank") == "invalid");
}

TEST_CASE("bytes become text by their mark or label") {
  CHECK(decode("\xEF\xBB\xBFok", "gbk") == "ok");
  CHECK(decode(std::string_view("\xFF\xFEh\0i\0", 6)) == "hi");
  CHECK(decode("\xD6\xD0\xCE\xC4", "GB2312") == "中文");
  CHECK(decode("\x80", "latin1") == "€");
  CHECK(decode("a\xFFz") == "a\uFFFDz");
  CHECK(decode("é", "no-such-encoding") == "é");
}

TEST_CASE("base64 forgives white space and missing padding, and nothing else") {
  CHECK(base64_encode("hi") == "aGk=");
  CHECK(base64_decode(" aG\nk") == "hi");
  CHECK(!base64_decode("aGk=="));
  CHECK(!base64_decode("a"));
  CHECK(!base64_decode("a*k="));
}

}  // namespace
}  // namespace taskwheel::io
