// https://drafts.csswg.org/cssom-view/#the-mediaquerylist-interface
#pragma once

namespace taskwheel::js {
class ObjectBuilder;
class Realm;
}  // namespace taskwheel::js

namespace taskwheel::html {

void define_match_media(js::ObjectBuilder& window);
void evaluate_media_queries_and_report_changes(js::Realm& realm);

}  // namespace taskwheel::html
