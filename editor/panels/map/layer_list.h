#pragma once

#include "editor/panels/form/subject.h"

class QSlider;
class QToolButton;
class QTreeWidget;

namespace sandtable::editor {

class Easel;

/// The map's layers, topmost first, with what can be done to the chosen one.
class LayerList : public QWidget {
 public:
  explicit LayerList(Subject& subject);
  void present();

 private:
  [[nodiscard]] QWidget* makeHeader();
  [[nodiscard]] Path chosenPath() const;
  void click(int row, int column);
  void shift(int by);

  Subject& subject_;
  Easel& easel_;
  QTreeWidget* list_;
  QSlider* opacity_;
  QToolButton* raise_ = nullptr;
  QToolButton* lower_ = nullptr;
  Gesture sliding_ = Gesture::None;
};

}  // namespace sandtable::editor
