// Number and Math. Duktape's digit formats stop at 21 digits and round wrongly near a tie.
// https://tc39.es/ecma262/#sec-numbers-and-dates
#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <limits>

#include "engine/js/builtins/builtins.h"
#include "engine/js/builtins/installers.h"
#include "engine/js/builtins/locale_options.h"

namespace taskwheel::js {
namespace {

/// A finite number in base ten: 0.DIGITS times ten to the power of `point`.
class Decimal {
 public:
  enum class Digits : std::uint8_t { Exact, Shortest };

  Decimal(double number, Digits kind) : is_negative_(number < 0) {
    constexpr int kMostDigits = 767;
    char buffer[kMostDigits + 16];
    const auto format = std::chars_format::scientific;
    // Each power of two adds at most one digit.
    int power = 0;
    std::frexp(number, &power);
    const int exact_digits = std::min(std::numeric_limits<double>::digits + std::abs(power), kMostDigits);
    char* end = kind == Digits::Exact
                    ? std::to_chars(buffer, std::end(buffer), std::abs(number), format, exact_digits).ptr
                    : std::to_chars(buffer, std::end(buffer), std::abs(number), format).ptr;
    char* exponent = std::find(buffer, end, 'e');
    std::copy_if(buffer, exponent, std::back_inserter(digits_), [](char each) { return each != '.'; });
    point_ = std::stoi(std::string(exponent + 1, end)) + 1;
  }

  /// Keeps `count` significant digits. A tie goes away from zero, which the C++ library cannot be asked for.
  void round_to(int count) {
    bool carry = digit(count) >= '5';
    digits_.resize(std::max(count, 0), '0');
    for (auto each = digits_.rbegin(); carry && each != digits_.rend(); ++each) {
      carry = *each == '9';
      *each = carry ? '0' : static_cast<char>(*each + 1);
    }
    if (!carry) return;
    digits_.insert(0, "1");
    if (count > 0) digits_.pop_back();
    ++point_;
  }

  void round_to_places(int places) { round_to(point_ + places); }
  [[nodiscard]] int exponent() const { return point_ - 1; }
  [[nodiscard]] int places() const { return std::max(static_cast<int>(digits_.size()) - point_, 0); }
  [[nodiscard]] std::string sign() const { return is_negative_ ? "-" : ""; }

  [[nodiscard]] std::string fixed(int places, bool grouped = false) const {
    std::string text = sign() + (point_ > 0 ? "" : "0");
    for (int at = std::min(point_, 0); at < point_ + places; ++at) {
      if (at == point_) text += '.';
      if (grouped && at > 0 && at < point_ && (point_ - at) % 3 == 0) text += ',';
      text += digit(at);
    }
    return text;
  }

  [[nodiscard]] std::string scientific() const {
    return fmt::format("{}{}{}{}e{:+}", sign(), digits_[0], digits_.size() > 1 ? "." : "", digits_.substr(1),
                       exponent());
  }

 private:
  [[nodiscard]] char digit(int at) const { return at >= 0 && at < std::ssize(digits_) ? digits_[at] : '0'; }

  bool is_negative_;
  std::string digits_;
  int point_;
};

double this_number(const Call& call) {
  return this_primitive(call, Value::Type::Number, DUK_HOBJECT_CLASS_NUMBER).as_number();
}

int require_digit_count(Realm& realm, double count, int fewest) {
  if (!(count >= fewest && count <= 100)) {
    throw_range_error(realm, fmt::format("The number of digits must be between {} and 100", fewest));
  }
  return static_cast<int>(count);
}

Value number_to_fixed(const Call& call) {
  Realm& realm = call.realm();
  const double number = this_number(call);
  const int places = require_digit_count(realm, to_integer_or_infinity(realm, call[0]), 0);
  if (!(std::abs(number) < 1e21)) return to_string_value(realm, number);
  Decimal decimal(number, Decimal::Digits::Exact);
  decimal.round_to_places(places);
  return make_string(realm, decimal.fixed(places));
}

Value number_to_exponential(const Call& call) {
  Realm& realm = call.realm();
  const double number = this_number(call);
  const double places = to_integer_or_infinity(realm, call[0]);
  if (!std::isfinite(number)) return to_string_value(realm, number);
  Decimal decimal(number, call[0].is_undefined() ? Decimal::Digits::Shortest : Decimal::Digits::Exact);
  if (!call[0].is_undefined()) decimal.round_to(require_digit_count(realm, places, 0) + 1);
  return make_string(realm, decimal.scientific());
}

Value number_to_precision(const Call& call) {
  Realm& realm = call.realm();
  const double number = this_number(call);
  const double wanted = to_integer_or_infinity(realm, call[0]);
  if (call[0].is_undefined() || !std::isfinite(number)) return to_string_value(realm, number);
  const int count = require_digit_count(realm, wanted, 1);
  Decimal decimal(number, Decimal::Digits::Exact);
  decimal.round_to(count);
  const int exponent = decimal.exponent();
  return make_string(realm,
                     exponent < -6 || exponent >= count ? decimal.scientific() : decimal.fixed(count - 1 - exponent));
}

Value number_to_locale_string(const Call& call) {
  Realm& realm = call.realm();
  const double number = this_number(call);
  const Dictionary options =
      read_locale_options(realm, call[1], {"maximumFractionDigits", "minimumFractionDigits", "useGrouping"});
  const int fewest = require_digit_count(realm, options.get<double>("minimumFractionDigits"), 0);
  const int most =
      require_digit_count(realm, options.get<double>("maximumFractionDigits", std::max(fewest, 3)), fewest);
  if (std::isnan(number)) return make_string(realm, "NaN");
  if (std::isinf(number)) return make_string(realm, number < 0 ? "-∞" : "∞");
  Decimal decimal(number, Decimal::Digits::Shortest);
  decimal.round_to_places(most);
  std::string text = decimal.fixed(most, options.get<bool>("useGrouping", true));
  for (int places = most; places > fewest && text.back() == '0'; --places) text.pop_back();
  if (text.back() == '.') text.pop_back();
  return make_string(realm, number == 0 && std::signbit(number) ? '-' + text : text);
}

template <double (*kFunction)(double)>
Value apply_to_number(const Call& call) {
  return kFunction(to_number(call.realm(), call[0]));
}

double round_to_float(double number) { return static_cast<float>(number); }

/// Duktape's adds a half, which is inexact for large numbers.
double round_half_up(double number) {
  const double below = std::floor(number);
  return std::copysign(number - below >= 0.5 ? below + 1 : below, number);
}

/// The C library's root of a double can be three units off in the last place, even for a whole cube.
double cube_root(double number) { return static_cast<double>(std::cbrt(static_cast<long double>(number))); }

void complete_math(ObjectBuilder& math) {
  math.native("acosh", &apply_to_number<::acosh>, 1)
      .native("asinh", &apply_to_number<::asinh>, 1)
      .native("atanh", &apply_to_number<::atanh>, 1)
      .native("cbrt", &apply_to_number<cube_root>, 1)
      .native("cosh", &apply_to_number<::cosh>, 1)
      .native("expm1", &apply_to_number<::expm1>, 1)
      .native("fround", &apply_to_number<round_to_float>, 1)
      .native("log1p", &apply_to_number<::log1p>, 1)
      .native("round", &apply_to_number<round_half_up>, 1)
      .native("sinh", &apply_to_number<::sinh>, 1)
      .native("tanh", &apply_to_number<::tanh>, 1);
  define_to_string_tag(math.realm(), math.object(), "Math");
}

}  // namespace

double parse_int(Realm& realm, const Value& text) {
  duk_push_c_function(realm.thread(), &duk_bi_global_object_parse_int, 2);
  return call(realm, pop(realm), {}, {text, 10}).as_number();
}

double parse_float(Realm& realm, const Value& text) {
  duk_push_c_function(realm.thread(), &duk_bi_global_object_parse_float, 1);
  return call(realm, pop(realm), {}, {text}).as_number();
}

// https://tc39.es/ecma262/#sec-numeric-types-number-tostring
void hooks::push_number_text(duk_hthread* thr, double number) {
  const Decimal decimal(number, Decimal::Digits::Shortest);
  const bool is_scientific = decimal.exponent() < -6 || decimal.exponent() >= 21;
  push(realm_of(thr), Key(is_scientific ? decimal.scientific() : decimal.fixed(decimal.places())));
}

bool hooks::read_decimal(const char* first, const char* last, double& number) {
  if (first != last && (*first == '+' || *first == '-')) ++first;
  return std::from_chars(first, last, number).ec == std::errc();
}

void install_number(Realm& realm) {
  extend_intrinsic(realm, DUK_BIDX_NUMBER_PROTOTYPE)
      .native("toExponential", &number_to_exponential, 1)
      .native("toFixed", &number_to_fixed, 1)
      .native("toLocaleString", &number_to_locale_string, 0)
      .native("toPrecision", &number_to_precision, 1);
  for (const char* name : {"parseFloat", "parseInt"}) {
    define_property(realm, get(realm, realm.global(), name), "name", make_string(realm, name), kConfigurable);
  }
  complete_on_first_use(realm, "Math", &complete_math);
}

}  // namespace taskwheel::js
