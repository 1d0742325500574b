#include "editor/window/main_window.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDir>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>
#include <QUndoGroup>

#include "editor/document/convert.h"
#include "editor/panels/widgets.h"
#include "editor/window/action_search.h"
#include "editor/window/docks.h"
#include "editor/window/play_bar.h"
#include "editor/window/status_line.h"

namespace sandtable::editor {
namespace {

constexpr auto kGeometrySetting = "window/geometry";
constexpr auto kLayoutSetting = "window/layout";
constexpr auto kLightSetting = "window/light";
constexpr auto kStartedSetting = "window/started";

void addSpring(QToolBar& bar) {
  auto* spring = new QWidget;
  spring->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  bar.addWidget(spring);
}

Theme chosenTheme() {
  return QSettings().value(kLightSetting).toBool() ? Theme::Light : Theme::Dark;
}

}  // namespace

MainWindow::MainWindow(const FieldTable& table, const Assets& assets)
    : workspace_(new Workspace(table, assets)),
      toolBar_(addToolBar(tr("Main"))),
      canvasBar_(new QToolBar),
      undo_(new QUndoGroup(this)),
      docks_(new Docks(*this)),
      status_(new StatusLine) {
  applyTheme(chosenTheme());
  setWindowIcon(QIcon(":/icons/sandtable.svg"));
  setAcceptDrops(true);
  setContextMenuPolicy(Qt::PreventContextMenu);
  setCentralWidget(workspace_);
  toolBar_->setObjectName("main_bar");
  toolBar_->setMovable(false);
  toolBar_->setIconSize({20, 20});
  canvasBar_->setIconSize({16, 16});
  canvasBar_->setStyleSheet("QToolBar { padding: 0; }");
  workspace_->setCornerWidget(canvasBar_);
  for (const auto& [menu, title] :
       std::initializer_list<std::pair<Menu, QString>>{{Menu::File, tr("&File")},
                                                       {Menu::Edit, tr("&Edit")},
                                                       {Menu::Arrange, tr("&Arrange")},
                                                       {Menu::Level, tr("&Level")},
                                                       {Menu::Tools, tr("&Tools")},
                                                       {Menu::Play, tr("&Play")},
                                                       {Menu::View, tr("&View")},
                                                       {Menu::Help, tr("&Help")}})
    menus_[menu].menu = menuBar()->addMenu(title);

  addFileActions();
  addEditActions();
  addSpring(*toolBar_);
  playBar_ = new PlayBar(*toolBar_);
  menus_[Menu::Play].before = playBar_->actions();
  addSpring(*toolBar_);
  addViewActions();
  addHelpActions();
  addPanelButtons();

  connect(workspace_, &Workspace::levelAdded, this, &MainWindow::adopt);
  connect(workspace_, &Workspace::currentChanged, this, &MainWindow::followTab);
  connect(workspace_, &Workspace::titleChanged, this, &MainWindow::showTitle);
  const QSettings settings;
  if (!restoreGeometry(settings.value(kGeometrySetting).toByteArray()))
    resize(QSize(1600, 960).boundedTo(screen()->availableSize() - QSize(8, 40)));
  docks_->restoreLayout(settings.value(kLayoutSetting).toByteArray());
}

MainWindow::~MainWindow() {
  // The tabs own panels that sit in the docks, so they go first.
  disconnect(workspace_, nullptr, this, nullptr);
  playBar_->follow(nullptr);
  status_->follow(nullptr);
  const QSignalBlocker quiet(workspace_);
  for (const LevelTab* tab : workspace_->levels()) delete tab;
}

void MainWindow::start() {
  QSettings settings;
  if (settings.value(kStartedSetting).toBool()) {
    workspace_->showWelcome();
  } else {
    workspace_->open(exampleFile(exampleOrder(workspace_->assets()).front()));
  }
  settings.setValue(kStartedSetting, true);
}

QAction* MainWindow::addToMenu(Menu menu, const QString& text, const QString& icon,
                               const QKeySequence& keys, std::function<void()> run) {
  return menus_[menu].before.emplace_back(makeAction(this, text, icon, keys, std::move(run)));
}

QAction* MainWindow::addSubmenu(const QString& text, const std::function<void(QMenu&)>& fill) {
  auto* menu = new QMenu(text, this);
  connect(menu, &QMenu::aboutToShow, this, [menu, fill] {
    menu->clear();
    fill(*menu);
  });
  return menu->menuAction();
}

QAction* MainWindow::separator() {
  auto* action = new QAction(this);
  action->setSeparator(true);
  return action;
}

void MainWindow::addFileActions() {
  Workspace& work = *workspace_;
  MenuParts& file = menus_[Menu::File];
  toolBar_->addAction(
      addToMenu(Menu::File, tr("&New"), "new", QKeySequence::New, [&work] { work.newLevel(); }));
  toolBar_->addAction(addToMenu(Menu::File, tr("&Open…"), "open", QKeySequence::Open,
                                [&work] { work.askAndOpen(); }));
  file.before << addSubmenu(tr("Open &Example"), [&work](QMenu& menu) {
    for (const QString& name : exampleOrder(work.assets())) {
      const QString path = exampleFile(name);
      const Level level = loadLevel(work.table(), work.assets(), path.toStdString()).level;
      menu.addAction(plainCaption(qt(level.root().name())), &work,
                     [&work, path] { work.open(path); });
    }
  });
  file.before << addSubmenu(tr("Open &Recent"), [&work](QMenu& menu) {
    for (const QString& path : recentFiles()) {
      menu.addAction(plainCaption(QDir::toNativeSeparators(path)), &work,
                     [&work, path] { work.open(path); });
    }
    if (menu.isEmpty()) menu.addAction(tr("None yet"))->setEnabled(false);
  });
  file.before << separator();
  needLevel_ << addToMenu(Menu::File, tr("&Save"), "save", QKeySequence::Save,
                          [&work] { work.save(*work.current()); });
  toolBar_->addAction(needLevel_.back());
  needLevel_ << addToMenu(Menu::File, tr("Save &As…"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_S,
                          [&work] { work.saveAs(*work.current()); });
  file.after << separator() << makeAction(this, tr("&Close"), {}, Qt::CTRL | Qt::Key_W, [&work] {
    work.closeTab(work.currentIndex());
  }) << makeAction(this, tr("&Quit"), {}, Qt::CTRL | Qt::Key_Q, [this] { close(); });
  toolBar_->addSeparator();
}

void MainWindow::addEditActions() {
  QAction* undo =
      addToMenu(Menu::Edit, tr("&Undo"), "undo", QKeySequence::Undo, [this] { undo_->undo(); });
  QAction* redo = addToMenu(Menu::Edit, tr("&Redo"), "redo", Qt::CTRL | Qt::SHIFT | Qt::Key_Z,
                            [this] { undo_->redo(); });
  redo->setShortcuts({redo->shortcut(), Qt::CTRL | Qt::Key_Y});
  const auto follow = [this](QAction* action, auto canChanged, auto textChanged) {
    action->setEnabled(false);
    toolBar_->addAction(action);
    connect(undo_, canChanged, action, &QAction::setEnabled);
    connect(undo_, textChanged, action, [action, verb = action->text()](const QString& what) {
      action->setText((verb + " " + plainCaption(what)).trimmed());
    });
  };
  follow(undo, &QUndoGroup::canUndoChanged, &QUndoGroup::undoTextChanged);
  follow(redo, &QUndoGroup::canRedoChanged, &QUndoGroup::redoTextChanged);
}

void MainWindow::addViewActions() {
  auto* panels = new QMenu(tr("&Panels"), this);
  panels->addActions(docks_->toggles(Qt::AllDockWidgetAreas));
  QAction* reset = makeAction(this, tr("&Reset Layout"), {}, {}, [this] { docks_->resetLayout(); });
  QAction* next = makeAction(this, tr("Go to the &Next Panel"), {}, Qt::Key_F4,
                             [this] { docks_->focusNext(); });
  needLevel_ << reset << next;
  QAction* light = makeAction(this, tr("&Light Theme"), {}, {}, [] {
    QSettings().setValue(kLightSetting, chosenTheme() == Theme::Dark);
    applyTheme(chosenTheme());
  });
  light->setCheckable(true);
  light->setChecked(chosenTheme() == Theme::Light);
  menus_[Menu::View].after << separator() << panels->menuAction() << next << reset << light;
}

void MainWindow::addHelpActions() {
  QAction* search =
      addToMenu(Menu::Help, tr("&Search Actions…"), "search", Qt::CTRL | Qt::SHIFT | Qt::Key_P,
                [this] { searchActions(*menuBar()); });
  toolBar_->addAction(search);
  toolBar_->addSeparator();
  addToMenu(Menu::Help, tr("&Welcome Page"), {}, {}, [this] { workspace_->showWelcome(); });
  addToMenu(Menu::Help, tr("&About Sandtable"), "info", {}, [this] {
    QMessageBox* box = messageBox(
        this, tr("Sandtable %1").arg(SANDTABLE_VERSION),
        tr("A level editor and sandbox for 2D action and strategy games.\nBuilt with Qt %1.")
            .arg(qVersion()));
    box->setIconPixmap(windowIcon().pixmap({48, 48}, devicePixelRatioF()));
    box->open();
  });
}

void MainWindow::addPanelButtons() {
  toolBar_->addActions(docks_->toggles(Qt::LeftDockWidgetArea | Qt::RightDockWidgetArea));
  statusBar()->setSizeGripEnabled(false);
  statusBar()->addWidget(status_, 1);
  for (QAction* toggle : docks_->toggles(Qt::BottomDockWidgetArea)) {
    auto* button = new QToolButton;
    button->setDefaultAction(toggle);
    button->setIconSize({14, 14});
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setFocusPolicy(Qt::TabFocus);
    statusBar()->addPermanentWidget(button);
  }
}

void MainWindow::adopt(LevelTab* tab) {
  undo_->addStack(&tab->document().undoStack());
  connect(tab, &LevelTab::panelWanted, docks_, &Docks::show);
  connect(&tab->open(), &OpenLevel::revealed, this, [this] { docks_->show("inspector"); });
  connect(&tab->open().problems, &Problems::changed, this, &MainWindow::showProblemCount);
}

void MainWindow::followTab() {
  LevelTab* tab = workspace_->current();
  for (auto& [which, parts] : menus_) {
    for (QAction* action : parts.menu->actions()) parts.menu->removeAction(action);
    parts.menu->addActions(parts.before);
    if (tab != nullptr) parts.menu->addActions(tab->actionsIn(which));
    parts.menu->addActions(parts.after);
    parts.menu->menuAction()->setVisible(!parts.menu->isEmpty());
  }
  for (QAction* action : needLevel_) action->setEnabled(tab != nullptr);
  canvasBar_->clear();
  if (tab != nullptr) {
    const CanvasActions& canvas = tab->open().view.commands();
    canvasBar_->addActions({canvas.gameInput, canvas.grid, canvas.snap, canvas.fit});
  }
  undo_->setActiveStack(tab != nullptr ? &tab->document().undoStack() : nullptr);
  playBar_->follow(tab != nullptr ? &tab->open().play : nullptr);
  status_->follow(tab != nullptr ? &tab->open() : nullptr);
  docks_->follow(tab);
  showProblemCount();
}

void MainWindow::showTitle() {
  LevelTab* tab = workspace_->current();
  setWindowTitle(tab != nullptr ? tab->title().replace("[*]", "[*][*]") + "[*]" : "Welcome[*]");
  setWindowModified(tab != nullptr && tab->document().isModified());
}

void MainWindow::showProblemCount() {
  LevelTab* tab = workspace_->current();
  const std::vector<Problem> none;
  const std::vector<Problem>& problems = tab != nullptr ? tab->open().problems.all() : none;
  const bool errors = std::ranges::count(problems, Severity::Error, &Problem::severity) > 0;
  const auto alarm = errors ? &ThemeColours::error : &ThemeColours::warning;
  QAction* toggle = docks_->toggle("problems");
  toggle->setText(problems.empty() ? tr("Problems") : tr("Problems (%1)").arg(problems.size()));
  toggle->setIcon(
      themedIcon(errors ? "error" : "warning", problems.empty() ? &ThemeColours::text : alarm));
}

void MainWindow::settleAndClose(std::size_t level) {
  const std::vector<LevelTab*> levels = workspace_->levels();
  if (level < levels.size()) {
    workspace_->settle(*levels[level], [this, level] { settleAndClose(level + 1); });
  } else {
    settled_ = true;
    QTimer::singleShot(0, this, &QWidget::close);
  }
}

void MainWindow::closeEvent(QCloseEvent* event) {
  commitTyping();
  const bool changes = std::ranges::any_of(
      workspace_->levels(), [](LevelTab* tab) { return tab->document().isModified(); });
  if (changes && !std::exchange(settled_, false)) {
    event->ignore();
    if (QApplication::activeModalWidget() == nullptr) settleAndClose(0);
    return;
  }
  QSettings settings;
  settings.setValue(kGeometrySetting, saveGeometry());
  settings.setValue(kLayoutSetting, docks_->layout());
  for (LevelTab* tab : workspace_->levels()) tab->open().play.stop();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile))
    event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  for (const QUrl& url : event->mimeData()->urls()) {
    if (url.isLocalFile()) workspace_->open(url.toLocalFile());
  }
}

}  // namespace sandtable::editor
