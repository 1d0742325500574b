#pragma once

#include "editor/panels/lab/background_task.h"
#include "editor/panels/panel.h"

class QComboBox;
class QMenu;
class QToolButton;

namespace sandtable::editor {

class LineLabel;
class RunOverlay;
class TimeTrack;

/// The strip under the canvas. During play it rewinds; after Stop it sums the run up.
class Timeline : public Panel {
 public:
  Timeline(OpenLevel& openLevel, std::function<void()> showSummary);

  /// For the Play menu.
  [[nodiscard]] const QList<QAction*>& commands() const { return commands_; }

 private:
  void refresh() override;
  void addCommands();
  QAction* addMenuCommand(const QString& name, const QString& text, const QString& icon,
                          const std::function<void(QMenu&)>& fill);
  void fillOverlayMenu(QMenu& menu);
  void fillMemoryMenu(QMenu& menu);
  void saveReplay(const QString& file);
  [[nodiscard]] QString stoppedText() const;
  void showNotice();

  RunOverlay* overlay_;
  TimeTrack* track_;
  LineLabel* clock_;
  LineLabel* stopped_;
  LineLabel* notice_;
  QComboBox* resume_;
  QToolButton* summary_;
  QToolButton* back_;
  QAction* stepBack_ = nullptr;
  QAction* backFive_ = nullptr;
  QAction* breakpoints_ = nullptr;
  QAction* overlays_ = nullptr;
  QAction* save_ = nullptr;
  QList<QAction*> commands_;
  bool armed_ = false;
  QString halt_;
  sim::Tick haltTick_ = 0;
  BackgroundTask saving_;
};

}  // namespace sandtable::editor
