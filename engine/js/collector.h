#pragma once

namespace taskwheel::js {

class Realm;
class Value;

/// Frees unreachable cycles now. Everything else is freed as soon as its last reference goes.
void collect_garbage(Realm& realm);

/// The first half of a realm's end. Afterwards, values may only be destroyed.
void destroy_all_cells(Realm& realm);

/// Whether nothing has marked `value`. Meaningful only in Cell::forget_dead_keys.
bool is_dying(const Value& value);

}  // namespace taskwheel::js
