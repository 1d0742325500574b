#pragma once

#include <QWidget>

#include "editor/document/document.h"
#include "editor/play/key_map.h"

class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace sandtable::editor {

/// Where a player chooses the level, the seed and the keys.
class StartScreen : public QWidget {
  Q_OBJECT

 public:
  StartScreen(const QStringList& levels, int chosen, QWidget* parent = nullptr);

  void describe(const Document& document, const QString& title);
  /// Shown until the next level is described.
  void report(const QString& problem);
  /// Whether there is a game to go back to.
  void setResumable(bool resumable);
  [[nodiscard]] std::uint64_t seed() const;
  void setSeed(std::uint64_t seed);
  [[nodiscard]] const Rebindings& rebindings() const { return rebindings_; }

 signals:
  void levelChosen(int index);
  void started();
  void resumed();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void rebind(const Record& control, const QString& key);
  void showKeys();

  QListWidget* levels_;
  QLabel* title_;
  QLabel* problem_;
  QLabel* description_;
  QFormLayout* keys_;
  QPushButton* resetKeys_;
  QLineEdit* seed_;
  QPushButton* start_;
  QPushButton* resume_;
  std::vector<std::pair<QPushButton*, Record>> keyButtons_;
  std::string file_;
  Rebindings rebindings_;
};

}  // namespace sandtable::editor
