#include "engine/web/console_table.h"

#include <algorithm>

#include "engine/js/builtins/collections.h"
#include "engine/js/builtins/unicode.h"
#include "engine/js/errors.h"
#include "engine/js/inspect.h"
#include "engine/js/objects.h"

namespace taskwheel::web {
namespace {

class TextTable {
 public:
  explicit TextTable(js::Realm& realm) : realm_(realm) {}

  void add_column(const std::string& heading) { column(heading); }
  void add_row() { ++row_count_; }

  /// In the last row.
  void set_cell(const std::string& heading, std::string text) {
    js::check_interrupt(realm_);
    Column& target = column(heading);
    target.width = std::max(target.width, js::display_width(text));
    target.cells.resize(row_count_ + 1);
    target.cells.back() = std::move(text);
  }

  void move_to_end(const std::string& heading) {
    std::stable_partition(columns_.begin(), columns_.end(),
                          [&](const Column& each) { return each.cells[0] != heading; });
  }

  [[nodiscard]] std::string draw() const {
    std::string text = rule("┌", "┬", "┐\n") + row(0) + rule("├", "┼", "┤\n");
    for (std::size_t index = 1; index <= row_count_; ++index) text += row(index);
    return text + rule("└", "┴", "┘");
  }

 private:
  struct Column {
    std::vector<std::string> cells;  ///< The first is the heading.
    std::size_t width;
  };

  Column& column(const std::string& heading) {
    const auto found = std::ranges::find_if(columns_, [&](const Column& each) { return each.cells[0] == heading; });
    return found != columns_.end() ? *found : columns_.emplace_back(Column{{heading}, js::display_width(heading)});
  }

  [[nodiscard]] std::string rule(const char* left, const char* middle, const char* right) const {
    std::string text;
    for (const Column& each : columns_) {
      text += text.empty() ? left : middle;
      for (std::size_t drawn = 0; drawn < each.width + 2; ++drawn) text += "─";
    }
    return text + right;
  }

  [[nodiscard]] std::string row(std::size_t index) const {
    js::check_interrupt(realm_);
    std::string text;
    for (const Column& each : columns_) {
      const std::string cell = index < each.cells.size() ? each.cells[index] : "";
      text += "│ " + cell + std::string(each.width - js::display_width(cell) + 1, ' ');
    }
    return text + "│\n";
  }

  js::Realm& realm_;
  std::vector<Column> columns_;
  std::size_t row_count_ = 0;
};

std::string cell_text(js::Realm& realm, const js::Value& value) {
  const bool is_wide =
      value.is_object() && !js::is_array(realm, value) && js::enumerable_own_keys(realm, value).size() > 2;
  return js::inspect(realm, value, {.depth = is_wide ? -1 : 0, .line_length = js::InspectOptions::kUnlimited});
}

void tabulate_collection(js::Realm& realm, const js::ValueTable& entries, bool has_values, TextTable& table) {
  table.add_column("(iteration index)");
  int index = 0;
  for (js::ValueTable::Cursor cursor; const auto* found = entries.next(cursor);) {
    const js::ValueTable::Entry entry = *found;
    table.add_row();
    table.set_cell("(iteration index)", std::to_string(index++));
    if (has_values) table.set_cell("Key", cell_text(realm, entry.key));
    table.set_cell("Values", cell_text(realm, has_values ? entry.value : entry.key));
  }
}

void tabulate_properties(js::Realm& realm, const js::Value& data, const js::Value& columns, TextTable& table) {
  table.add_column("(index)");
  std::vector<js::Value> chosen =
      columns.is_object() ? js::list_from_array_like(realm, columns) : std::vector<js::Value>();
  for (js::Value& name : chosen) table.add_column(js::to_string(realm, name = js::to_string_value(realm, name)));
  for (const js::Value& key : js::enumerable_own_keys(realm, data)) {
    const js::Value item = js::get(realm, data, key);
    table.add_row();
    table.set_cell("(index)", js::to_string(realm, key));
    if (!item.is_object()) {
      table.set_cell("Values", cell_text(realm, item));
      continue;
    }
    for (const js::Value& name : columns.is_object() ? chosen : js::enumerable_own_keys(realm, item)) {
      if (js::get_own_property(realm, item, name))
        table.set_cell(js::to_string(realm, name), cell_text(realm, js::get(realm, item, name)));
    }
  }
  table.move_to_end("Values");
}

}  // namespace

std::string format_table(js::Realm& realm, const js::Value& data, const js::Value& columns) {
  TextTable table(realm);
  if (const auto* map = js::as<js::Map>(data)) {
    tabulate_collection(realm, map->table, true, table);
  } else if (const auto* set = js::as<js::Set>(data)) {
    tabulate_collection(realm, set->table, false, table);
  } else {
    tabulate_properties(realm, data, columns, table);
  }
  return table.draw();
}

}  // namespace taskwheel::web
