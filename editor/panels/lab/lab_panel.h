#pragma once

#include "editor/panels/lab/lab_page.h"
#include "editor/panels/panel.h"

class QCheckBox;
class QMenu;
class QPushButton;
class QSpinBox;
class QStackedWidget;
class QToolButton;

namespace sandtable::editor {

class Meter;

/// Measures the level over many seeds in the background: runs, comparisons, sweeps and tuning.
class LabPanel : public Panel {
 public:
  explicit LabPanel(OpenLevel& openLevel);

 private:
  void refresh() override;
  void runOrCancel();
  void showState();
  void fillExportMenu(QMenu& menu);
  [[nodiscard]] LabPage& page() const;

  QStackedWidget* pages_;
  QSpinBox* runs_;
  QSpinBox* seconds_;
  QSpinBox* seed_;
  QCheckBox* autopilot_;
  QPushButton* run_;
  Meter* progress_;
  QToolButton* export_;
  LabPage* working_ = nullptr;
  Level seen_;
  BackgroundTask task_;
};

}  // namespace sandtable::editor
