#include "editor/canvas/game/game_window.h"

#include <QFileInfo>
#include <QHBoxLayout>
#include <QScreen>
#include <QShortcut>
#include <QToolBar>

#include "core/formats/native.h"
#include "core/level/error.h"
#include "editor/canvas/game/game_screen.h"
#include "editor/canvas/game/start_screen.h"
#include "editor/document/convert.h"
#include "editor/play/sound_player.h"
#include "editor/theme/theme.h"

namespace sandtable::editor {
namespace {

std::string exampleFile(const std::string& name) {
  return std::string(kBuiltinPrefix) + "examples/" + name + std::string(kNativeExtension);
}

QString titleOfLevel(const LoadedLevel& loaded) {
  const QString label = qt(loaded.level.root().name()).simplified();
  return label.isEmpty() ? QFileInfo(qt(loaded.file)).completeBaseName() : label;
}

}  // namespace

struct GameWindow::Game {
  Game(const FieldTable& table, const Assets& assets, LoadedLevel level)
      : document(table, assets, std::move(level)) {}

  Document document;
  PlayController play{document};
  CanvasView canvas{play};
};

GameWindow::GameWindow(const FieldTable& table, const Assets& assets, LoadedLevel level,
                       std::uint64_t seed)
    : table_(table), assets_(assets), toolBar_(addToolBar(tr("Game"))) {
  for (const std::string& name : assets.exampleNames()) {
    levels_.push_back(loadLevel(table, assets, exampleFile(name)));
  }
  auto given = std::ranges::find(levels_, level.file, &LoadedLevel::file);
  if (given == levels_.end()) given = levels_.insert(levels_.begin(), std::move(level));
  const auto chosen = static_cast<int>(given - levels_.begin());
  QStringList titles;
  for (const LoadedLevel& loaded : levels_) titles << titleOfLevel(loaded);

  startScreen_ = new StartScreen(titles, chosen);
  startScreen_->setSeed(seed);
  setCentralWidget(new QWidget);
  row_ = new QHBoxLayout(centralWidget());
  row_->setContentsMargins({});
  row_->setSpacing(0);
  row_->addWidget(startScreen_);
  toolBar_->setMovable(false);
  toolBar_->setIconSize({18, 18});
  toolBar_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  setContextMenuPolicy(Qt::NoContextMenu);
  setWindowIcon(QIcon(":/icons/sandtable.svg"));
  resize(QSize(1280, 800).boundedTo(screen()->availableSize() * 0.92));

  connect(startScreen_, &StartScreen::levelChosen, this, &GameWindow::choose);
  connect(startScreen_, &StartScreen::started, this, &GameWindow::start);
  connect(startScreen_, &StartScreen::resumed, this, &GameWindow::resume);
  connect(new QShortcut(Qt::Key_Escape, this), &QShortcut::activated, this, [this] {
    if (startScreen_->isHidden()) return showStartScreen();
    if (started_) resume();
  });
  connect(new QShortcut(Qt::CTRL | Qt::Key_Q, this), &QShortcut::activated, this, &QWidget::close);
  choose(chosen);
  startScreen_->setFocus();
}

GameWindow::~GameWindow() = default;

CanvasView& GameWindow::canvas() const { return game_->canvas; }

void GameWindow::choose(int index) {
  if (index < 0) return;
  open(levels_[static_cast<std::size_t>(index)]);
  game_->play.setAutopilot(true);
  game_->play.play();
  showStartScreen();
}

void GameWindow::open(const LoadedLevel& level) {
  toolBar_->clear();
  game_ = std::make_unique<Game>(table_, assets_, level);
  started_ = false;
  setWindowTitle(tr("%1 – Sandtable").arg(titleOfLevel(level)));
  row_->addWidget(&canvas(), 1);
  canvas().setGameOnly();
  fillToolBar();
  startScreen_->describe(game_->document, titleOfLevel(level));
  // Queued, since going on destroys the sender.
  connect(&game_->play, &PlayController::frameChanged, this, &GameWindow::goOnToNextLevel,
          Qt::QueuedConnection);
}

void GameWindow::goOnToNextLevel() {
  const std::shared_ptr<const sim::Frame> frame = game_->play.frame();
  if (!started_ || !frame || frame->nextLevel.empty()) return;
  const bool isExample = std::ranges::count(assets_.exampleNames(), frame->nextLevel) > 0;
  const std::string name = isExample ? exampleFile(frame->nextLevel)
                                     : assetPath(game_->document.file(), frame->nextLevel);
  try {
    open(loadLevel(table_, assets_, name));
    start();
  } catch (const Error& error) {
    started_ = false;
    game_->play.pause();
    showStartScreen();
    startScreen_->report(tr("The next level cannot be opened. %1").arg(error.what()));
  }
}

void GameWindow::fillToolBar() {
  const auto add = [this](const char* name, const QString& text, const char* icon,
                          const QList<QKeySequence>& shortcuts, auto slot) {
    QAction* action = addCanvasAction(canvas(), name, text, icon, shortcuts);
    connect(action, &QAction::triggered, this, slot);
    toolBar_->addAction(action);
    return action;
  };
  add("menu", tr("Menu"), "settings", {}, &GameWindow::showStartScreen)
      ->setToolTip(tr("Menu (Esc)"));
  add("restart", tr("Restart"), "restart", {Qt::CTRL | Qt::Key_R}, &GameWindow::start);
  QAction* pause =
      add("pause", tr("Pause"), "pause", {Qt::Key_F7, Qt::Key_Pause}, &GameWindow::togglePause);
  pause->setCheckable(true);
  connect(&game_->play, &PlayController::stateChanged, pause,
          [this, pause] { pause->setChecked(game_->play.state() == PlayState::Paused); });
  const CanvasActions& commands = canvas().commands();
  toolBar_->addAction(commands.mute);
  add("full_screen", tr("Full Screen"), "zoom-fit", {Qt::Key_F11},
      [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
  toolBar_->addSeparator();
  toolBar_->addActions({commands.shapes, commands.targets, commands.modes, commands.frameRate});
  for (QAction* action : toolBar_->actions()) {
    if (action->shortcut().isEmpty()) continue;
    action->setToolTip(QString("%1 (%2)").arg(
        action->text(), action->shortcut().toString(QKeySequence::NativeText)));
  }
}

void GameWindow::showStartScreen() {
  if (started_) game_->play.pause();
  canvas().sound().setMuted(true);
  startScreen_->setResumable(started_);
  startScreen_->show();
  if (!startScreen_->isAncestorOf(focusWidget())) startScreen_->setFocus();
  canvas().setEnabled(false);
  toolBar_->hide();
}

void GameWindow::start() {
  started_ = true;
  game_->play.setAutopilot(false);
  game_->play.setSeed(startScreen_->seed());
  game_->play.restart();
  resume();
}

void GameWindow::resume() {
  canvas().gameScreen().setRebindings(startScreen_->rebindings());
  canvas().sound().setMuted(canvas().commands().mute->isChecked());
  canvas().setEnabled(true);
  canvas().setFocus();
  startScreen_->hide();
  toolBar_->show();
  game_->play.play();
}

void GameWindow::togglePause() {
  if (game_->play.state() == PlayState::Playing) return game_->play.pause();
  game_->play.play();
}

}  // namespace sandtable::editor
