#include "engine/io/url.h"

#include <doctest/doctest.h>

#include "engine/io/url_parts.h"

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

// The expected values from here on are Node 26's.
TEST_CASE("hosts take their one form") {
  CHECK(resolve("//1.2.3.4.example.com") == "http://1.2.3.4.example.com/");
  CHECK(resolve("//0x7F.010.257.") == "http://127.8.1.1/");
  CHECK(resolve("//4294967295") == "http://255.255.255.255/");
  CHECK(resolve("//[0:0:1:0:0:0:FFFF:00a]") == "http://[0:0:1::ffff:a]/");
  CHECK(resolve("//[1:0:0:2:0:0:1.2.3.4]") == "http://[1::2:0:0:102:304]/");
  CHECK(resolve("//[1:2:3:4:5:6:7::]") == "http://[1:2:3:4:5:6:7:0]/");
  CHECK(resolve("foo://Ü%zz.1") == "foo://%C3%9C%zz.1");
  for (const char* host : {"4294967296", "1.2.3.4.5", "256.1", "a.09", "1..1", "[1::2::3]", "[::01.2.3.4]",
                           "[1:2:3:4:5:6:7]", "[::12345]", "[::1", "a%00b", "a%b", "u@", "a:8x"}) {
    CAPTURE(host);
    CHECK(resolve(std::string("//") + host) == "invalid");
  }
}

TEST_CASE("international domains are mapped, checked and written in Punycode") {
  CHECK(resolve("//BÜcher。ｅxam\u00ADple") == "http://xn--bcher-kva.example/");
  CHECK(resolve("//faß.ẞ") == "http://xn--fa-hia.xn--zca/");
  CHECK(resolve("//-%C3%A9-..ab--c") == "http://xn-----bja..ab--c/");
  CHECK(resolve("//１.２") == "http://1.0.0.2/");
  CHECK(resolve("//XN--a") == "http://xn--a/");
  for (const char* host : {"xn--a.ß", "a\u200Db", "aא", "\u00AD", "%FF", "a／b"}) {
    CAPTURE(host);
    CHECK(resolve(std::string("//") + host) == "invalid");
  }
}

TEST_CASE("file URLs keep their drive") {
  CHECK(resolve("file://localhost/C|\\..\\a") == "file:///C:/a");
  CHECK(resolve("/x", "file://h/C:/a/b") == "file://h/C:/x");
  CHECK(resolve("d|/x", "file:///C:/a/b?q") == "file:///d:/x");
  CHECK(resolve("//c:/x", "file:///a") == "file:///c:/x");
  CHECK(resolve("file://h:1/") == "invalid");
}

TEST_CASE("other schemes have rules of their own") {
  CHECK(resolve("postgres://u:100%@db/x\\y?'") == "postgres://u:100%@db/x\\y?'");
  CHECK(resolve("foo:/a/..//b") == "foo:/.//b");
  CHECK(resolve("mailto:a  ?b") == "mailto:a %20?b");
  CHECK(resolve("#x", "about:blank?q") == "about:blank?q#x");
  CHECK(resolve("http:x") == "http://a.test/dir/x");
  CHECK(resolve("https:x") == "https://x/");
}

TEST_CASE("a setter takes what fits of its value") {
  const auto edit = [](const char* url, const char* part, const char* value) {
    return with_url_part(Url::parse(url).value_or(Url()), part, value).href();
  };
  CHECK(edit("http://a:443/", "protocol", "HTTPS://b") == "https://a/");
  CHECK(edit("http://a/", "protocol", "foo") == "http://a/");
  CHECK(edit("http://a:1/", "protocol", "file") == "http://a:1/");
  CHECK(edit("mailto:a", "protocol", "tel") == "tel:a");
  CHECK(edit("http://a:1/", "host", "b:2x/y") == "http://b:2/");
  CHECK(edit("http://a:1/", "host", "b:99999") == "http://b:1/");
  CHECK(edit("http://a/", "hostname", "b:2") == "http://a/");
  CHECK(edit("foo://u@a/", "host", "") == "foo://u@a/");
  CHECK(edit("foo:/.//p", "hostname", "h") == "foo://h//p");
  CHECK(edit("http://a:1/", "port", "x") == "http://a:1/");
  CHECK(edit("http://a:1/", "port", "") == "http://a/");
  CHECK(edit("file://h/", "username", "u") == "file://h/");
  CHECK(edit("http://a/", "password", "@:") == "http://:%40%3A@a/");
  CHECK(edit("http://a/b?q", "pathname", "c\\?#") == "http://a/c/%3F%23?q");
  CHECK(edit("data:a", "pathname", "b") == "data:a");
  CHECK(edit("http://a/#f", "search", "??#\n") == "http://a/??%23#f");
  CHECK(edit("http://a/#f", "hash", "#") == "http://a/#");
}

TEST_CASE("an international domain has a greatest length") {
  std::string domain;
  while (domain.size() < 16'000) domain += "é.";
  CHECK(resolve("//" + domain).starts_with("http://xn--9ca.xn--9ca."));
  CHECK(resolve("//" + domain + domain) == "invalid");
}

}  // namespace
}  // namespace taskwheel::io
