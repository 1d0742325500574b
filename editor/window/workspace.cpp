#include "editor/window/workspace.h"

#include <QDir>
#include <QPushButton>
#include <QSettings>
#include <QTabBar>

#include "core/formats/import.h"
#include "core/formats/native.h"
#include "core/level/error.h"
#include "core/replay/replay_file.h"
#include "editor/document/convert.h"
#include "editor/panels/widgets.h"
#include "editor/window/map_commands.h"
#include "editor/window/open_replay.h"
#include "editor/window/welcome_page.h"

namespace sandtable::editor {
namespace {

constexpr auto kRecentFilesSetting = "files/recent";

void noteRecentFile(const QString& file) {
  constexpr qsizetype kMostRecent = 10;
  QStringList files = recentFiles();
  files.removeAll(file);
  files.prepend(file);
  QSettings().setValue(kRecentFilesSetting, files.mid(0, kMostRecent));
}

}  // namespace

QStringList recentFiles() { return QSettings().value(kRecentFilesSetting).toStringList(); }

QStringList exampleOrder(const Assets& assets) {
  const QStringList listed = qt(assets.read("builtin:examples/order.txt")).simplified().split(' ');
  QStringList names;
  for (const std::string& name : assets.exampleNames()) names.append(qt(name));
  std::ranges::stable_sort(names, {}, [&](const QString& name) {
    return listed.contains(name) ? listed.indexOf(name) : listed.size();
  });
  return names;
}

QString exampleFile(const QString& name) {
  return qt(kBuiltinPrefix) + "examples/" + name + qt(kNativeExtension);
}

Workspace::Workspace(const FieldTable& table, const Assets& assets)
    : table_(table), assets_(assets) {
  setTabsClosable(true);
  setMovable(true);
  setElideMode(Qt::ElideMiddle);
  tabBar()->setFocusPolicy(Qt::NoFocus);
  connect(this, &QTabWidget::tabCloseRequested, this, &Workspace::closeTab);
  connect(this, &QTabWidget::currentChanged, this, [this] {
    // A game out of sight would go on without its player.
    for (LevelTab* tab : levels()) {
      PlayController& play = tab->open().play;
      if (tab != current() && play.state() == PlayState::Playing) play.pause();
    }
    emit titleChanged();
  });
}

std::vector<LevelTab*> Workspace::levels() const {
  std::vector<LevelTab*> tabs;
  for (int i = 0; i < count(); ++i) {
    if (auto* tab = qobject_cast<LevelTab*>(widget(i))) tabs.push_back(tab);
  }
  return tabs;
}

LevelTab& Workspace::add(LoadedLevel loaded) {
  if (!loaded.file.empty() && !loaded.file.starts_with(kBuiltinPrefix)) {
    loaded.file = QFileInfo(qt(loaded.file)).absoluteFilePath().toStdString();
    noteRecentFile(qt(loaded.file));
  }
  auto* tab = new LevelTab(table_, assets_, std::move(loaded));
  const auto retitle = [this, tab] { showTitle(*tab); };
  connect(&tab->document(), &Document::levelChanged, tab, retitle);
  connect(&tab->document(), &Document::fileChanged, tab, retitle);
  connect(&tab->document().undoStack(), &QUndoStack::cleanChanged, tab, retitle);
  connect(&tab->open().play, &PlayController::frameChanged, tab,
          [this, tab] { playNextLevel(*tab); });
  emit levelAdded(tab);
  setCurrentIndex(addTab(tab, QString()));
  delete findChild<QWidget*>(WelcomePage::kName);
  showTitle(*tab);
  tab->setFocus();
  return *tab;
}

void Workspace::playNextLevel(LevelTab& tab) {
  PlayController& play = tab.open().play;
  if (play.state() != PlayState::Playing || !play.frame() || play.frame()->nextLevel.empty())
    return;
  const std::string written = play.frame()->nextLevel;
  const bool isExample = std::ranges::count(assets_.exampleNames(), written) > 0;
  const QString name =
      isExample ? exampleFile(qt(written)) : qt(assetPath(tab.document().file(), written));
  play.pause();
  QTimer::singleShot(0, &tab, [this, &tab, name] {
    open(name);
    if (current() == nullptr || current() == &tab) return;
    tab.open().play.stop();
    current()->open().play.restart();
  });
}

void Workspace::showTitle(LevelTab& tab) {
  const int index = indexOf(&tab);
  const QString text = plainCaption(tab.title()) + (tab.document().isModified() ? " •" : "");
  const QString tip = tab.document().folder().isEmpty() ? "" : plainTip(qt(tab.document().file()));
  if (index < 0 || (text == tabText(index) && tip == tabToolTip(index))) return;
  setTabText(index, text);
  setTabToolTip(index, tip);
  emit titleChanged();
}

void Workspace::newLevel() {
  LoadedLevel blank = loadLevel(table_, assets_, "builtin:starters/new.sandtable");
  blank.file.clear();
  add(std::move(blank));
}

LevelTab* Workspace::tabFor(const QString& file) const {
  for (LevelTab* tab : levels()) {
    if (!tab->document().folder().isEmpty() && QFileInfo::exists(file) &&
        QFileInfo(qt(tab->document().file())) == QFileInfo(file))
      return tab;
  }
  return nullptr;
}

void Workspace::open(const QString& name) {
  if (isForeignMap(name.toStdString())) return openForeignMap(*this, name);
  if (LevelTab* tab = tabFor(name)) {
    setCurrentWidget(tab);
    return;
  }
  if (name.endsWith(qt(replay::kReplayExtension))) return openReplay(*this, name);
  try {
    add(loadLevel(table_, assets_, name.toStdString()));
  } catch (const Error& error) {
    showFailure(this, tr("The level could not be opened"), error.what());
  }
}

QString Workspace::startFolder() const {
  if (current() != nullptr && !current()->document().folder().isEmpty())
    return current()->document().folder();
  const QStringList recent = recentFiles();
  return recent.isEmpty() ? QDir::homePath() : QFileInfo(recent.front()).path();
}

void Workspace::askAndOpen() {
  askForFile(
      this, FileUse::Open, tr("Open Level"), startFolder(),
      tr("Levels and replays (*.sandtable *.streplay *.tmx *.tmj *.json *.ldtk);;All files (*)"),
      [this](const QString& file) { open(file); });
}

void Workspace::showWelcome() {
  auto* page = findChild<QWidget*>(WelcomePage::kName);
  if (page == nullptr) addTab(page = new WelcomePage(*this), tr("Welcome"));
  setCurrentWidget(page);
}

void Workspace::save(LevelTab& tab, const Then& then) {
  const Document& document = tab.document();
  if (document.folder().isEmpty() || !document.file().ends_with(kNativeExtension)) {
    saveAs(tab, then);
  } else {
    write(tab, qt(document.file()), then);
  }
}

void Workspace::saveAs(LevelTab& tab, const Then& then) {
  const QString name = tab.title().replace('/', '-') + qt(kNativeExtension);
  askForFile(&tab, FileUse::Save, tr("Save Level"), QDir(startFolder()).filePath(name),
             tr("Sandtable levels (*.sandtable)"),
             [this, &tab, then](const QString& file) { write(tab, file, then); });
}

void Workspace::write(LevelTab& tab, const QString& file, const Then& then) {
  try {
    if (tabFor(file) != nullptr && tabFor(file) != &tab)
      throw Error(file.toStdString(), "it is open in another tab; close that one first");
    if (!file.endsWith(qt(kNativeExtension)))
      throw Error(file.toStdString(), "a level's name must end in .sandtable");
    tab.document().saveAs(file.toStdString());
  } catch (const Error& error) {
    showFailure(this, tr("The level could not be saved"), error.what());
    return;
  }
  noteRecentFile(file);
  emit tab.open().said(tr("Saved %1").arg(QDir::toNativeSeparators(file)));
  // Later, since it may delete the tab while a dialog still speaks to it.
  if (then) QTimer::singleShot(0, this, then);
}

void Workspace::settle(LevelTab& tab, const Then& then) {
  commitTyping();
  if (!tab.document().isModified()) {
    then();
    return;
  }
  setCurrentWidget(&tab);
  QMessageBox* box = messageBox(this, tr("Save the changes to “%1”?").arg(tab.title()),
                                tr("They are lost if you do not."));
  box->setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
  box->button(QMessageBox::Discard)->setText(tr("&Don't Save"));
  box->setDefaultButton(QMessageBox::Save);
  connect(box, &QMessageBox::finished, this, [this, &tab, then](int answer) {
    if (answer == QMessageBox::Save) save(tab, then);
    if (answer == QMessageBox::Discard) then();
  });
  box->open();
}

void Workspace::closeTab(int index) {
  QWidget* page = widget(index);
  if (auto* tab = qobject_cast<LevelTab*>(page)) {
    settle(*tab, [this, tab] { remove(tab); });
  } else if (count() > 1) {
    remove(page);
  }
}

void Workspace::remove(QWidget* page) {
  removeTab(indexOf(page));
  delete page;
  if (count() == 0) showWelcome();
}

}  // namespace sandtable::editor
