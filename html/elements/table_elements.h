// https://html.spec.whatwg.org/multipage/tables.html
#pragma once

namespace taskwheel::js {
class InterfaceBuilder;
}

namespace taskwheel::html {

void define_table(js::InterfaceBuilder& table);
void define_table_section(js::InterfaceBuilder& section);
void define_table_row(js::InterfaceBuilder& row);
void define_table_cell(js::InterfaceBuilder& cell);

}  // namespace taskwheel::html
