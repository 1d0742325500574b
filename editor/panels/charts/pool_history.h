#pragma once

#include "editor/panels/charts/plot.h"
#include "editor/panels/open_level.h"

class QToolButton;

namespace sandtable::editor {

/// A pool's use over the game, with a jump to its first overflow and Size From Peak.
class PoolHistory : public QWidget {
 public:
  explicit PoolHistory(OpenLevel& open);
  void present(const std::string& pool);

 private:
  [[nodiscard]] std::optional<sim::Tick> firstOverflow() const;
  [[nodiscard]] std::optional<double> sizeFromPeak() const;

  OpenLevel& open_;
  std::string pool_;
  Plot* plot_ = new Plot;
  QToolButton* jump_;
  QToolButton* size_;
};

}  // namespace sandtable::editor
