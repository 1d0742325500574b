#pragma once

#include <functional>
#include <memory>

namespace sandtable::sim {

/// Runs independent tasks on up to a given number of threads, which start when first needed.
class Workers {
 public:
  explicit Workers(int threads);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  template <class Task>
  void run(std::size_t count, bool worthSharing, const Task& task) {
    if (worthSharing && threads_ > 1 && count > 1) {
      share(count, std::cref(task));
    } else {
      for (std::size_t i = 0; i < count; ++i) task(i);
    }
  }

 private:
  struct Arena;
  void share(std::size_t count, const std::function<void(std::size_t)>& task);

  int threads_;
  std::unique_ptr<Arena> arena_;
};

}  // namespace sandtable::sim
