#include "cli/allocator.h"

#ifdef TASKWHEEL_MIMALLOC
#include <mimalloc.h>

#include <new>

// mimalloc replaces `new` as well as `malloc`, but Debian builds it as C, so its `new` aborts where it should throw.
// NOLINTBEGIN(misc-new-delete-overloads): mimalloc's own `delete` is the match.
void* operator new(std::size_t size) {
  if (void* block = mi_malloc(size)) [[likely]]
    return block;
  throw std::bad_alloc();
}

void* operator new[](std::size_t size) { return operator new(size); }
// NOLINTEND(misc-new-delete-overloads)
#endif

void taskwheel::cli::allow_large_pages() {
#ifdef TASKWHEEL_MIMALLOC
  mi_option_enable(mi_option_large_os_pages);
#endif
}
