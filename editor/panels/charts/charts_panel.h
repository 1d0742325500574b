#pragma once

#include "editor/panels/charts/plot.h"
#include "editor/panels/panel.h"

class QTreeWidget;

namespace sandtable::editor {

/// Any metrics and variables of the game over time, with the earlier branch dashed.
class ChartsPanel : public Panel {
 public:
  explicit ChartsPanel(OpenLevel& openLevel);

 private:
  void refresh() override;
  void listFigures(const Keys& names);
  void chooseDefaults(const Keys& names);

  QTreeWidget* list_;
  Plot* plot_ = new Plot;
  std::shared_ptr<const replay::SampleNames> names_;
  Keys listed_;  ///< The same, in the order of the list.
  Keys chosen_;
};

/// One figure of the game being played, or last played: dashed in the earlier branch, then solid.
std::vector<PlotSeries> playedSeries(const replay::Overview& overview, const std::string& figure,
                                     const QString& name, QColor colour);

}  // namespace sandtable::editor
