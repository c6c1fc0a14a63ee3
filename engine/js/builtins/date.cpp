// Date to and from text, as browsers do it, in UTC. The arithmetic stays Duktape's.
// https://tc39.es/ecma262/#sec-date-objects
#include <fmt/core.h>

#include <array>
#include <cctype>
#include <cmath>

#include "engine/js/builtins/builtins.h"
#include "engine/js/builtins/installers.h"
#include "engine/js/builtins/locale_options.h"

namespace taskwheel::js {
namespace {

constexpr std::array<std::string_view, 12> kMonthNames{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                                       "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
constexpr std::array<std::string_view, 7> kWeekdayNames{"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
constexpr std::pair<std::string_view, int> kZoneOffsetHours[] = {{"Z", 0},    {"Ut", 0},   {"Utc", 0},  {"Gmt", 0},
                                                                 {"Edt", -4}, {"Est", -5}, {"Cdt", -5}, {"Cst", -6},
                                                                 {"Mdt", -6}, {"Mst", -7}, {"Pdt", -7}, {"Pst", -8}};

/// Months and days count from 1.
struct DateFields {
  int year = 2001;
  int month = 1;
  int day = 1;
  int hour = 0;
  int minute = 0;
  int second = 0;
  int millisecond = 0;
  int weekday = 0;
  int offset_minutes = 0;
};

DateFields fields_of_time(double time) {
  duk_int_t parts[DUK_DATE_IDX_NUM_PARTS];
  duk_bi_date_timeval_to_parts(time, parts, nullptr, DUK_DATE_FLAG_ONEBASED);
  return {parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], parts[6], parts[7]};
}

double time_of_fields(const DateFields& date) {
  const bool is_midnight_ending = date.hour == 24 && date.minute + date.second + date.millisecond == 0;
  if (date.month < 1 || date.month > 12 || date.day < 1 || date.day > 31 || (date.hour > 23 && !is_midnight_ending) ||
      date.minute > 59 || date.second > 59) {
    return NAN;
  }
  const int parts[] = {date.year,   date.month - 1,  date.day - 1, date.hour, date.minute - date.offset_minutes,
                       date.second, date.millisecond};
  duk_double_t numbers[DUK_DATE_IDX_NUM_PARTS] = {};
  std::ranges::copy(parts, numbers);
  return duk_bi_date_get_timeval_from_dparts(numbers, 0);
}

class DateParser {
 public:
  explicit DateParser(std::string_view text) : whole_(text) {}

  double parse() {
    if (restart(); parse_iso()) return time_of_fields(date_);
    restart();
    return parse_informal() ? time_of_fields(date_) : NAN;
  }

 private:
  void restart() {
    rest_ = whole_;
    date_ = {};
  }

  [[nodiscard]] int peek() const { return rest_.empty() ? 0 : static_cast<unsigned char>(rest_.front()); }

  bool take(char wanted) {
    const bool found = rest_.starts_with(wanted);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  /// -1, 1, or 0 if there is no sign.
  int take_sign() { return take('-') ? -1 : take('+') ? 1 : 0; }

  /// Gives the count of digits.
  int take_digits(int& number, int most = 8) {
    int count = 0;
    for (number = 0; count < most && std::isdigit(peek()); ++count, rest_.remove_prefix(1))
      number = number * 10 + peek() - '0';
    return count;
  }

  bool take_exactly(int& number, int count) { return take_digits(number, count) == count; }

  /// Capitalised.
  std::string take_word() {
    std::string word;
    for (; std::isalpha(peek()); rest_.remove_prefix(1))
      word += static_cast<char>(word.empty() ? std::toupper(peek()) : std::tolower(peek()));
    return word;
  }

  /// After the hour and its colon.
  bool take_minutes_and_seconds() {
    if (take_digits(date_.minute, 2) == 0 || (take(':') && take_digits(date_.second, 2) == 0)) return false;
    if (!take('.')) return true;
    const int count = take_digits(date_.millisecond, 3);
    for (int scale = count; scale < 3; ++scale) date_.millisecond *= 10;
    while (std::isdigit(peek())) rest_.remove_prefix(1);
    return count > 0;
  }

  /// After the sign: "8", "08", "0800" or "08:00".
  bool take_offset(int sign) {
    int hours = 0;
    int minutes = 0;
    const int count = take_digits(hours, 4);
    if (count > 2) minutes = std::exchange(hours, hours / 100) % 100;
    if (count == 0 || (take(':') && !take_exactly(minutes, 2))) return false;
    date_.offset_minutes = sign * (hours * 60 + minutes);
    return hours < 24 && minutes < 60;
  }

  /// https://tc39.es/ecma262/#sec-date-time-string-format
  bool parse_iso() {
    const int year_sign = take_sign();
    if (!take_exactly(date_.year, year_sign != 0 ? 6 : 4)) return false;
    if (year_sign < 0 && (date_.year = -date_.year) == 0) date_.month = 0;  // Minus zero is no year.
    int month = 1;
    if (take('-') && (!take_exactly(month, 2) || (take('-') && !take_exactly(date_.day, 2)))) return false;
    date_.month *= month;
    if (take('T') || take('t')) {
      if (!take_exactly(date_.hour, 2) || !take(':') || !take_minutes_and_seconds()) return false;
      if (const int sign = take('Z') || take('z') ? 0 : take_sign(); sign != 0 && !take_offset(sign)) return false;
    }
    return rest_.empty();
  }

  /// Such as "Tue Mar 05 2024 14:30:00 GMT+0100 (CET)", "5 March 2024 2:30 pm" and "2024/3/5 14:30".
  bool parse_informal() {
    std::vector<int> numbers;
    int named_month = 0;
    bool allows_offset = false;
    while (!rest_.empty()) {
      if (int number = 0; take_digits(number) > 0) {
        if (!take(':')) {
          numbers.push_back(number);
          continue;
        }
        date_.hour = number;
        if (!take_minutes_and_seconds()) return false;
        allows_offset = true;
      } else if (const std::string word = take_word(); !word.empty()) {
        const auto* month = std::ranges::find(kMonthNames, word.substr(0, 3));
        if (month != kMonthNames.end()) {
          named_month = static_cast<int>(month - kMonthNames.begin()) + 1;
        } else if (!apply_word(word, allows_offset) && !numbers.empty()) {
          return false;
        }
      } else if (take('(')) {
        rest_.remove_prefix(std::min(rest_.find(')'), rest_.size()));
      } else if (const int sign = allows_offset ? take_sign() : 0) {
        if (!take_offset(sign)) return false;
      } else {
        rest_.remove_prefix(1);
      }
    }
    return assign_day_numbers(numbers, named_month);
  }

  bool apply_word(std::string_view word, bool& allows_offset) {
    if ((word == "Am" || word == "Pm") && date_.hour <= 12) {
      date_.hour = date_.hour % 12 + (word == "Pm" ? 12 : 0);
      return true;
    }
    for (const auto& [name, hours] : kZoneOffsetHours) {
      if (word != name) continue;
      date_.offset_minutes = hours * 60;
      return allows_offset = true;
    }
    return false;
  }

  /// The order is month, day, year, unless the first number can only be a year.
  bool assign_day_numbers(const std::vector<int>& numbers, int named_month) {
    if (numbers.empty()) return false;
    std::vector<int*> fields{&date_.month, &date_.day};
    if (named_month != 0) {
      date_.month = named_month;
      fields.erase(fields.begin());
    }
    fields.insert(numbers[0] < 1 || numbers[0] > 31 ? fields.begin() : fields.end(), &date_.year);
    if (numbers.size() > fields.size()) return false;
    for (std::size_t index = 0; index < numbers.size(); ++index) *fields[index] = numbers[index];
    if (date_.year < 100) date_.year += date_.year < 50 ? 2000 : 1900;
    return true;
  }

  std::string_view whole_;
  std::string_view rest_;
  DateFields date_;
};

std::string year_text(const DateFields& date) {
  return fmt::format("{}{:04}", date.year < 0 ? "-" : "", std::abs(date.year));
}
std::string clock_text(const DateFields& date) {
  return fmt::format("{:02}:{:02}:{:02}", date.hour, date.minute, date.second);
}

std::string date_string(const Call& /*call*/, const DateFields& date) {
  return fmt::format("{} {} {:02} {}", kWeekdayNames[date.weekday], kMonthNames[date.month - 1], date.day,
                     year_text(date));
}

std::string time_string(const Call& /*call*/, const DateFields& date) {
  return clock_text(date) + " GMT+0000 (Coordinated Universal Time)";
}

std::string full_string(const Call& call, const DateFields& date) {
  return date_string(call, date) + ' ' + time_string(call, date);
}

std::string utc_string(const Call& /*call*/, const DateFields& date) {
  return fmt::format("{}, {:02} {} {} {} GMT", kWeekdayNames[date.weekday], date.day, kMonthNames[date.month - 1],
                     year_text(date), clock_text(date));
}

Dictionary read_date_options(const Call& call) {
  Dictionary options = read_locale_options(call.realm(), call[1], {"hour12", "timeZone"});
  if (options.get<std::string>("timeZone", "UTC") != "UTC")
    throw_range_error(call.realm(), "The only time zone is UTC");
  return options;
}

std::string locale_date_string(const Call& call, const DateFields& date) {
  read_date_options(call);
  return fmt::format("{}/{}/{}", date.month, date.day, date.year);
}

std::string locale_time_string(const Call& call, const DateFields& date) {
  if (!read_date_options(call).get<bool>("hour12", true)) return clock_text(date);
  return fmt::format("{}:{:02}:{:02} {}M", (date.hour + 11) % 12 + 1, date.minute, date.second,
                     date.hour < 12 ? 'A' : 'P');
}

std::string locale_string(const Call& call, const DateFields& date) {
  return locale_date_string(call, date) + ", " + locale_time_string(call, date);
}

template <std::string (*kFormat)(const Call&, const DateFields&)>
Value format_date(const Call& call) {
  if (class_of(call.this_value()) != DUK_HOBJECT_CLASS_DATE) throw_incompatible_receiver(call);
  const double time = primitive_data(call.realm(), call.this_value()).as_number();
  return make_string(call.realm(), std::isnan(time) ? "Invalid Date" : kFormat(call, fields_of_time(time)));
}

}  // namespace

std::string iso_date_text(double time) {
  if (std::isnan(time)) return "Invalid Date";
  const DateFields date = fields_of_time(time);
  const std::string year = date.year >= 0 && date.year <= 9999 ? year_text(date) : fmt::format("{:+07}", date.year);
  return fmt::format("{}-{:02}-{:02}T{}.{:03}Z", year, date.month, date.day, clock_text(date), date.millisecond);
}

void install_date(Realm& realm) {
  ObjectBuilder prototype = extend_intrinsic(realm, DUK_BIDX_DATE_PROTOTYPE);
  DUK_HOBJECT_SET_CLASS_NUMBER(object_of(prototype.object()), DUK_HOBJECT_CLASS_OBJECT);
  prototype.native("toDateString", &format_date<date_string>, 0)
      .native("toLocaleDateString", &format_date<locale_date_string>, 0)
      .native("toLocaleString", &format_date<locale_string>, 0)
      .native("toLocaleTimeString", &format_date<locale_time_string>, 0)
      .native("toString", &format_date<full_string>, 0)
      .native("toTimeString", &format_date<time_string>, 0)
      .native("toUTCString", &format_date<utc_string>, 0);
  prototype.property("toGMTString", get(realm, prototype.object(), "toUTCString"));
}

double hooks::parse_date(const char* text) { return DateParser(text).parse(); }

void hooks::push_date_string(duk_hthread* thr, double time) {
  push(realm_of(thr), Key(full_string(Call(realm_of(thr), {}, kUndefined), fields_of_time(time))));
}

}  // namespace taskwheel::js
