#include "editor/window/level_tab.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QMenu>
#include <QToolBar>

#include "core/level/error.h"
#include "editor/document/convert.h"
#include "editor/panels/rewind/timeline.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {

LevelTab::LevelTab(const FieldTable& table, const Assets& assets, LoadedLevel loaded)
    : open_(table, assets, std::move(loaded)), strip_(new QToolBar), optionsBar_(new QWidget) {
  strip_->setOrientation(Qt::Vertical);
  strip_->setIconSize({20, 20});
  // The style's own arrow for the tools that do not fit is black.
  if (auto* more = strip_->findChild<QToolButton*>()) more->setIcon(themedIcon("more"));
  optionsBar_->setAutoFillBackground(true);
  optionsBar_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  tightRow(optionsBar_)->setContentsMargins(8, 3, 8, 3);
  QBoxLayout* row = tightRow(this, 0);
  QBoxLayout* column = tightColumn(nullptr, 0);
  row->addWidget(strip_);
  row->addLayout(column, 1);
  column->addWidget(optionsBar_);
  column->addWidget(&open_.view, 1);
  setFocusProxy(&open_.view);

  const CanvasActions& canvas = open_.view.commands();
  addActions(Menu::View, {canvas.zoomIn, canvas.zoomOut, canvas.zoomReset, canvas.fit});
  addActions(Menu::View, {canvas.grid, canvas.snap});
  addActions(Menu::View, {canvas.shapes, canvas.targets, canvas.modes, canvas.frameRate});
  addActions(Menu::Play, {canvas.gameInput, canvas.mute});
  timeline_ = new Timeline(open_, [this] { emit panelWanted("summary"); });
  column->addWidget(timeline_);
  addActions(Menu::Play, timeline_->commands());
  equip(*this);
  addActions(Menu::Tools, open_.tools.toolActions());
  strip_->addActions(open_.tools.toolActions());

  connect(&open_.tools, &ToolBox::toolChanged, this, &LevelTab::showToolOptions);
  connect(&open_.view, &CanvasView::menuRequested, this, &LevelTab::showCanvasMenu);
  connect(&open_.play, &PlayController::launched, this, [this] {
    // Choosing a type to tune it readies it for placing, but the first click in play is for a unit.
    if (open_.tools.current().info().key == "place") open_.tools.choose("select");
  });
  showToolOptions();
}

LevelTab::~LevelTab() {
  // These refer to the open level, which goes before this widget's children do.
  disconnect(&open_.tools, nullptr, this, nullptr);
  for (const auto& [key, widget] : panels_) {
    widget->hide();
    delete widget;
  }
  delete optionsBar_;
  delete timeline_;
}

QString LevelTab::title() const {
  const Document& document = open_.document;
  if (!document.folder().isEmpty()) return QFileInfo(qt(document.file())).completeBaseName();
  const QString name = qt(document.level().root().name()).simplified();
  return name.isEmpty() ? tr("Untitled") : name;
}

void LevelTab::addActions(Menu menu, const QList<QAction*>& actions) {
  auto* separator = new QAction(this);
  separator->setSeparator(true);
  menus_[menu].append(separator);
  for (QAction* action : actions) menus_[menu].append(withShortcutTip(action));
}

QAction* LevelTab::addCommand(Menu menu, const QString& text, const QString& icon,
                              const QKeySequence& shortcut, std::function<void()> run) {
  QAction* action = makeAction(this, text, icon, shortcut, [this, text, run = std::move(run)] {
    try {
      run();
    } catch (const Error& error) {
      showFailure(this, tr("%1 did not work").arg(QString(text).remove('&').remove(u'…')),
                  error.what());
    }
  });
  if (menus_[menu].isEmpty()) addActions(menu, {});
  menus_[menu].append(action);
  return action;
}

QWidget* LevelTab::panel(const PanelEntry& entry) {
  QWidget*& widget = panels_[entry.key];
  if (widget == nullptr) widget = entry.make(open_);
  return widget;
}

void LevelTab::showToolOptions() {
  Tool& tool = open_.tools.current();
  if (!options_.contains(&tool)) {
    QWidget* made = options_[&tool] = tool.makeOptions(optionsBar_);
    if (made != nullptr) optionsBar_->layout()->addWidget(made);
  }
  for (const auto& [owner, widget] : options_) setShown(widget, owner == &tool);
  setShown(optionsBar_, options_[&tool] != nullptr);
}

void LevelTab::showCanvasMenu(QPoint position) {
  const auto fill = [this](QMenu& menu) {
    menu.addActions(menus_[Menu::Edit]);
    menu.addSeparator();
    if (!menus_[Menu::Arrange].isEmpty())
      menu.addMenu(tr("Arrange"))->addActions(menus_[Menu::Arrange]);
    menu.addAction(open_.view.commands().fit);
  };
  popUpMenu(this, fill, position);
}

}  // namespace sandtable::editor
