#include "editor/panels/charts/figures.h"

#include <QDir>
#include <QHeaderView>
#include <QMenu>
#include <QTreeWidget>
#include <map>

#include "core/level/error.h"
#include "core/level/path.h"
#include "editor/document/convert.h"
#include "editor/panels/form/menu_field.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {
namespace {

QString spokenKey(const std::string& key) {
  if (key == "live_mean") return QObject::tr("mean alive");
  if (key == "live") return QObject::tr("alive");
  if (key == "moving_mean") return QObject::tr("mean moving");
  if (key == "power_mean") return QObject::tr("mean power");
  return qt(key).replace('_', ' ');
}

QString capitalised(const QString& text) { return text.left(1).toUpper() + text.mid(1); }

/// What the figure is about: a type, a pool, a team or a variable.
QString figureOwner(const Level& level, const Keys& steps) {
  const Record record = recordAt(level, Path(steps[0]) / steps[1]);
  const QString name = qt(record ? record.name() : steps[1]);
  if (steps[0] == kLevel.pools.key) return QObject::tr("%1 pool").arg(name);
  return steps[0] == kLevel.teams.key ? QObject::tr("%1 team").arg(name) : name;
}

}  // namespace

QString figureTitle(const Level& level, const std::string& name) {
  const Keys steps = Path(name).steps();
  if (steps.size() < 2) return capitalised(spokenKey(name));
  const QString owner = figureOwner(level, steps);
  return steps.size() == 2 ? owner : owner + ": " + spokenKey(steps.back());
}

void addFigureOptions(QMenu& menu, const Level& level, const Keys& names, const Keys& chosen,
                      const std::function<void(const std::string&)>& choose) {
  std::map<Path, QMenu*> submenus;
  for (const std::string& name : names) {
    const Path path(name);
    QMenu*& holder = submenus[path.parent()];
    const bool nested = path.steps().size() > 2;
    if (holder == nullptr && nested) {
      holder = menu.addMenu(plainCaption(figureOwner(level, path.steps())));
    } else if (holder == nullptr) {
      holder = path.steps().size() == 2 ? menu.addMenu(QObject::tr("Variables")) : &menu;
    }
    const QString text =
        nested ? capitalised(spokenKey(path.steps().back())) : figureTitle(level, name);
    addOption(*holder, text, std::ranges::count(chosen, name) > 0, [choose, name] {
      choose(name);
    })->setObjectName(qt(name));
  }
}

QTreeWidget* makeTable(const QString& name, const QStringList& headings) {
  auto* table = new QTreeWidget;
  table->setObjectName(name);
  table->setHeaderLabels(headings);
  table->setRootIsDecorated(false);
  table->setUniformRowHeights(true);
  table->setAllColumnsShowFocus(true);
  table->setMinimumSize(60, 40);
  table->header()->setStretchLastSection(false);
  table->header()->setResizeContentsPrecision(100);
  table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  return table;
}

void changeCells(QTreeWidget& table, const std::function<void()>& change) {
  QAbstractItemModel& model = *table.model();
  {
    const QSignalBlocker quiet(model);
    change();
  }
  if (model.rowCount() > 0)
    emit model.dataChanged(model.index(0, 0),
                           model.index(model.rowCount() - 1, model.columnCount() - 1));
}

void exportFile(QWidget* parent, const QString& folder, const QString& name, const QString& filter,
                std::function<void(const QString&)> write) {
  const QString start = QDir(folder.isEmpty() ? QDir::homePath() : folder).filePath(name);
  askForFile(parent, FileUse::Save, QObject::tr("Export"), start, filter,
             [parent, write = std::move(write)](const QString& file) {
               try {
                 write(file);
               } catch (const Error& error) {
                 showFailure(parent, QObject::tr("The file could not be written"), error.what());
               }
             });
}

}  // namespace sandtable::editor
