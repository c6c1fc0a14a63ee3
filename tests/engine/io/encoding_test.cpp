// The decoded texts are Firefox's, and the encoded bytes Chromium's.
#include "engine/io/encoding.h"

#include <doctest/doctest.h>

#include <random>
#include <vector>

#include "engine/io/encodings/decoder.h"
#include "engine/io/encodings/encoder.h"

namespace taskwheel::io {
namespace {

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

TEST_CASE("labels name the web's encodings") {
  CHECK(encoding_for(" Latin1\n") == "windows-1252");
  CHECK(encoding_for("unicodeFFFE") == "UTF-16BE");
  CHECK(encoding_for("logical") == "ISO-8859-8-I");
  CHECK(encoding_for("iso-2022-kr") == "replacement");
  for (const char* label : {"", "utf-32", "iso8859-16", "utf-8 utf8", "\vutf-8"}) CHECK(!encoding_for(label));
}

TEST_CASE("the tables are the web's") {
  CHECK(decode("abc", "windows-1258") == "abc");
  CHECK(decode("\xAE", "koi8-u") == "ў");
  CHECK(decode("a\x80\xFF", "x-user-defined") == "a\uF780\uF7FF");
  CHECK(decode("\x80\xA6\xD9\x81\x35\xF4\x37\x94\x39\xFC\x36", "gbk") == "€\uFE10\uE7C7😀");
  CHECK(decode("\xA3\xE1\x88\x62", "big5") == "€Ê\u0304");
  CHECK(decode("\xAD\xA1\x8E\xB1\x8F\xB0\xA1", "euc-jp") == "①ｱ丂");
  CHECK(decode("\x82\xA0\xF0\x40\\", "shift_jis") == "あ\uE000\\");
  CHECK(decode("\x1B$B$\"\x1B(J\\\x1B(I1\x1B(B\\", "iso-2022-jp") == "あ¥ｱ\\");
}

TEST_CASE("an error takes as many bytes as the standard says") {
  CHECK(decode("A\xA2\xE8", "euc-kr") == "A\uFFFD");
  CHECK(decode("\x81\"\x81", "shift_jis") == "\uFFFD\"\uFFFD");
  CHECK(decode("\x81\x30\x81\"\x81\x30\x81", "gb18030") == "\uFFFD0\uFFFD\"\uFFFD");
  CHECK(decode("\x8F\xA1\"\xB0\xA1", "euc-jp") == "\uFFFD\"亜");
  CHECK(decode("\x1B(B\x1B(Ba\x1B$", "iso-2022-jp") == "\uFFFDa\uFFFD$");
  CHECK(decode("\xD8\x01\x4E\x2D\xD8\x01\x01", "utf-16be") == "\uFFFD中\uFFFD");
  CHECK(decode("abc", "hz-gb-2312") == "\uFFFD");
}

TEST_CASE("a stream gives the same text wherever it is cut") {
  constexpr std::string_view kTelling = "\x1B\x1B$(BJI09a\x80\x81\x8E\x8F\xA1\xB0\xD8\xDC\xE3\xF0\xFE\xFF";
  std::mt19937 random(1);
  for (const char* label :
       {"utf-8", "utf-16le", "gb18030", "big5", "euc-jp", "iso-2022-jp", "shift_jis", "euc-kr", "replacement"}) {
    for (int round = 0; round < 2000; ++round) {
      Decoder decoder(label);
      std::string whole;
      std::string text;
      for (int piece = 0; piece < 5; ++piece) {
        // A block of just this size lets the sanitizer see a read past its end.
        std::vector<char> bytes(random() % 4);
        for (char& byte : bytes) byte = kTelling[random() % kTelling.size()];
        whole.append(bytes.begin(), bytes.end());
        text += decoder.decode({bytes.data(), bytes.size()}, piece < 4);
      }
      REQUIRE(text == Decoder(label).decode(whole));
    }
  }
}

TEST_CASE("text is encoded with a substitute for what the encoding lacks") {
  const auto bytes_of = [](const char* text, const char* label) {
    return encode(text, label, [](char32_t code) { return '<' + std::to_string(code) + '>'; });
  };
  CHECK(bytes_of("a€中", "latin1") == "a\x80<20013>");
  CHECK(bytes_of("€😀", "gbk") == "\x80<128512>");
  CHECK(bytes_of("€\uFE10😀", "gb18030") == "\xA2\xE3\xA6\xD9\x94\x39\xFC\x36");
  CHECK(bytes_of("中═", "big5") == "\xA4\xA4\xF9\xF9");
  CHECK(bytes_of("¥ｱあ", "euc-jp") == "\\\x8E\xB1\xA4\xA2");
  CHECK(bytes_of("ｱ−ⅰ", "shift_jis") == "\xB1\x81\x7C\xFA\x40");
  CHECK(bytes_of("가", "euc-kr") == "\xB0\xA1");
  CHECK(bytes_of("¥aｱﾞ😀", "iso-2022-jp") == "\x1B(J\\a\x1B$B%\"!+\x1B(B<128512>");
  CHECK(bytes_of("é", "utf-16le") == "é");
}

}  // namespace
}  // namespace taskwheel::io
