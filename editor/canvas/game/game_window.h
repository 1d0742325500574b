#pragma once

#include <QMainWindow>

#include "editor/canvas/canvas_view.h"

class QHBoxLayout;

namespace sandtable::editor {

class StartScreen;

/// The game alone. It opens on a start screen, beside which the chosen level plays itself.
class GameWindow : public QMainWindow {
  Q_OBJECT

 public:
  /// The start screen offers `level` and the bundled examples.
  GameWindow(const FieldTable& table, const Assets& assets, LoadedLevel level,
             std::uint64_t seed = 1);
  ~GameWindow() override;

  [[nodiscard]] CanvasView& canvas() const;

 private:
  struct Game;

  void choose(int index);
  void open(const LoadedLevel& level);
  void goOnToNextLevel();
  void fillToolBar();
  void start();
  void resume();
  void showStartScreen();
  void togglePause();

  const FieldTable& table_;
  const Assets& assets_;
  std::vector<LoadedLevel> levels_;
  std::unique_ptr<Game> game_;
  StartScreen* startScreen_ = nullptr;
  QHBoxLayout* row_ = nullptr;
  QToolBar* toolBar_;
  bool started_ = false;  ///< The game is the player's, not the demonstration.
};

}  // namespace sandtable::editor
