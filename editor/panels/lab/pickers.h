#pragma once

#include <QLineEdit>
#include <QPointer>

#include "core/analysis/sweep.h"
#include "editor/document/document.h"
#include "editor/panels/form/menu_field.h"
#include "editor/panels/lab/background_task.h"

class QSpinBox;

namespace sandtable::editor {

/// A short box for a number, typed with either decimal mark.
class NumberBox : public QLineEdit {
 public:
  NumberBox(const QString& name, const QString& title);
  void setNumber(double value);
  /// Throws Error.
  [[nodiscard]] double number() const;
};

QSpinBox* countBox(const QString& name, int min, int max, int value, const QString& suffix);

/// Chooses any numeric field of the level, and a range for it.
class AxisPicker : public QWidget {
 public:
  enum class Use : std::uint8_t { Search, Steps, OptionalSteps };
  AxisPicker(Document& document, const QString& name, Use use);

  /// Also suggests a range round its value. An empty path is none.
  void choose(const Path& path);
  /// Nothing when no field is chosen. Throws Error.
  [[nodiscard]] std::optional<analysis::Axis> axis() const;

 private:
  void addFields(QMenu& menu, const Path& owner);
  void fillMenu(QMenu& menu);

  Document& document_;
  Use use_;
  Path path_;
  MenuField* field_ = new MenuField;
  QWidget* range_ = new QWidget;
  NumberBox* from_;
  NumberBox* to_;
  QSpinBox* steps_;
};

/// Chooses one of the figures that the level's runs have.
class FigurePicker : public MenuField {
 public:
  explicit FigurePicker(Document& document);

  void choose(const std::string& figure);
  [[nodiscard]] const std::string& figure() const { return figure_; }

  std::function<void()> changed;

 private:
  void fillMenu(QMenu& menu);
  /// Replaces the menu that waits for the level's figures, if it is still open.
  void answer(const std::function<void(QMenu&)>& fillIn);

  Document& document_;
  std::string figure_;
  QPointer<QMenu> waiting_;
  /// Only a started game knows its figures, and a large level takes a while to start.
  BackgroundTask naming_;
};

}  // namespace sandtable::editor
