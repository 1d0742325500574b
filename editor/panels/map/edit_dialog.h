#pragma once

#include <QDialog>
#include <QTimer>

#include "core/level/error.h"
#include "editor/panels/open_level.h"

class QDialogButtonBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace sandtable::editor {

/// A form whose values make one edit. It deletes itself.
class EditDialog : public QDialog {
 public:
  enum class Timing : std::uint8_t { OnAccept, Live };
  /// Makes the edit from the level as it was at first. An Error is shown, and holds the edit back.
  using Make = std::function<Level(const Level&)>;

  /// `what` names the edit and its button.
  EditDialog(OpenLevel& open, const QString& title, const QString& what);

  void addRow(const QString& label, QWidget* control);
  void addWide(QWidget* part);
  QSpinBox* addNumber(const QString& name, const QString& label, std::pair<int, int> limits,
                      int value, const QString& unit = {});
  QSpinBox* addNumber(const RealField& field, double value);
  QPushButton* addButton(const QString& text);
  /// What the values come to.
  void say(const QString& text);

  /// Opens it. Its spin boxes, drop-downs and check boxes are watched.
  void run(Timing timing, Make make);
  void done(int result) override;

 private:
  void remake();

  OpenLevel& open_;
  QString what_;
  Level before_;
  std::optional<Level> made_;
  Gesture gesture_;
  Timing timing_ = Timing::OnAccept;
  Make make_;
  QFormLayout* form_;
  QLabel* note_;
  QDialogButtonBox* buttons_;
  QTimer due_;
};

/// Makes the edit, or shows the Error that stops it.
void editOrExplain(OpenLevel& open, const QString& what, const std::function<Level()>& make);

}  // namespace sandtable::editor
