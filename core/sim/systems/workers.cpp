#include "core/sim/systems/workers.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace sandtable::sim {

struct Workers::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

Workers::Workers(int threads) : threads_(threads) {}
Workers::~Workers() = default;

void Workers::share(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (!arena_)
    arena_ = std::make_unique<Arena>(std::min(threads_, tbb::info::default_concurrency()));
  arena_->execute([&] { tbb::parallel_for(std::size_t{0}, count, task); });
}

}  // namespace sandtable::sim
