#include "editor/document/problems.h"

#include <algorithm>

#include "core/formats/asset_paths.h"

namespace sandtable::editor {

Problems::Problems(Document& document) : document_(document) {
  constexpr int kPauseMs = 200;
  pause_.setSingleShot(true);
  pause_.setInterval(kPauseMs);
  connect(&pause_, &QTimer::timeout, this, &Problems::check);
  connect(&document, &Document::levelChanged, &pause_, qOverload<>(&QTimer::start));
  pause_.start();
}

const Problem* Problems::under(const Path& path) const {
  const auto found = std::ranges::lower_bound(problems_, path, std::less<>(), &Problem::path);
  return found != problems_.end() && found->path.startsWith(path) ? &*found : nullptr;
}

const Problem* Problems::at(const Path& path) const {
  const Problem* found = under(path);
  return found != nullptr && found->path == path ? found : nullptr;
}

void Problems::check() {
  const Level& level = document_.level();
  problems_ = validate(level, lastValid_ ? &*lastValid_ : nullptr);
  if (std::ranges::count(problems_, Severity::Error, &Problem::severity) == 0) lastValid_ = level;
  std::ranges::move(assetProblems(level, document_.file(), document_.assets(), &readableAssets_),
                    std::back_inserter(problems_));
  std::ranges::stable_sort(problems_, std::less<>(), &Problem::path);
  emit changed();
}

}  // namespace sandtable::editor
