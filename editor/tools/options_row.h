#pragma once

#include <QWidget>
#include <functional>
#include <span>

#include "core/level/schema.h"

class QBoxLayout;
class QSpinBox;
class QToolButton;

namespace sandtable::editor {

class Document;
class Easel;
class ToolBox;

/// The controls of a tool, from left to right. `name` becomes the object name.
class OptionsRow : public QWidget {
 public:
  explicit OptionsRow(QWidget* parent);

  QSpinBox* addNumber(const QString& name, const QString& label, std::pair<int, int> limits,
                      int value, std::function<void(int)> changed, const QString& unit = {});
  /// Shows the label if there is no icon.
  QToolButton* addButton(const QString& name, const QString& label, const QString& icon,
                         const QString& tip, std::function<void(bool)> clicked);
  /// One button for each choice, of which one is down.
  void addChoices(std::span<const Choice> choices, std::size_t chosen,
                  const std::function<void(std::size_t)>& choose);
  /// The type that tools place.
  void addTypes(const QString& label, Document& document, ToolBox& box);
  void addSymmetry(Easel& easel);

 private:
  void add(const QString& label, QWidget* control);

  QBoxLayout* row_;
};

}  // namespace sandtable::editor
