#pragma once

namespace taskwheel::cli {

/// Sizes the stacks and handles the signals. Call first, while there is one thread.
void prepare_process();

}  // namespace taskwheel::cli
