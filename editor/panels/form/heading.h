#pragma once

#include <QAbstractButton>

class QBoxLayout;

namespace sandtable::editor {

/// The line above something that folds, or one that leads to another page: a title, a faint
/// summary, and small buttons at the right.
class Heading : public QAbstractButton {
 public:
  enum class Style : std::uint8_t { Group, Fold, Link };

  explicit Heading(Style style, const QString& title = {});

  void setWords(const QString& title, const QString& summary = {});
  [[nodiscard]] const QString& title() const { return title_; }
  [[nodiscard]] const QString& summary() const { return summary_; }
  /// Marks it as having a problem inside.
  void setTroubled(bool troubled);
  void setIconName(const QString& name);
  [[nodiscard]] QBoxLayout* buttons() const { return buttons_; }
  [[nodiscard]] QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Style style_;
  QString title_;
  QString summary_;
  QString icon_;
  bool troubled_ = false;
  QBoxLayout* buttons_;
};

}  // namespace sandtable::editor
