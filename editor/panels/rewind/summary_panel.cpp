#include "editor/panels/rewind/summary_panel.h"

#include <QBoxLayout>
#include <QInputDialog>
#include <QMenu>
#include <QPushButton>
#include <QSplitter>
#include <QTreeWidget>

#include "core/analysis/report.h"
#include "core/level/edits.h"
#include "core/level/error.h"
#include "editor/document/convert.h"
#include "editor/panels/charts/figures.h"
#include "editor/panels/charts/plot.h"
#include "editor/panels/form/items.h"
#include "editor/panels/form/menu_field.h"

namespace sandtable::editor {
namespace {

constexpr std::array kTypeFigures{"spawned", "killed", "expired", "shots_fired", "damage_dealt"};

QString changeText(const analysis::Change& change) {
  if (std::holds_alternative<std::monostate>(change.before)) return QObject::tr("added");
  if (std::holds_alternative<std::monostate>(change.after)) return QObject::tr("removed");
  if (!change.isScalar()) return QObject::tr("changed");
  const auto side = [](const Value& value) {
    const QString text = qt(valueText(value)).simplified();
    return text.isEmpty() ? QObject::tr("none") : text.size() > 20 ? text.left(19) + "…" : text;
  };
  return side(change.before) + " → " + side(change.after);
}

QWidget* overTable(std::initializer_list<QWidget*> heading, QTreeWidget* table) {
  auto* part = new QWidget;
  auto* bar = new QWidget;
  bar->setFixedHeight(30);
  QBoxLayout* row = tightRow(bar, 6);
  row->setContentsMargins(8, 0, 8, 0);
  for (QWidget* widget : heading)
    row->addWidget(widget, qobject_cast<QPushButton*>(widget) != nullptr ? 0 : 1);
  QBoxLayout* column = tightColumn(part);
  column->addWidget(bar);
  column->addWidget(table);
  return part;
}

}  // namespace

QString runResult(const replay::Overview& overview) {
  const sim::Frame& frame = *overview.frame;
  const QString time = clockText(frame.seconds);
  if (frame.outcome == sim::Outcome::None) return QObject::tr("No win or loss after %1").arg(time);
  return (frame.outcome == sim::Outcome::Won ? QObject::tr("Won after %1")
                                             : QObject::tr("Lost after %1"))
      .arg(time);
}

SummaryPanel::SummaryPanel(OpenLevel& openLevel)
    : Panel(openLevel),
      result_(new LineLabel),
      types_(makeTable("type_figures", {tr("Type"), tr("Spawned"), tr("Killed"), tr("Expired"),
                                        tr("Shots"), tr("Damage")})),
      changes_(makeTable("changes", {tr("Tuned since Play"), tr("Change"), {}})),
      sets_(new MenuField),
      revertAll_(new QPushButton(tr("Revert All"))) {
  embolden(result_);
  sets_->setObjectName("tuned_sets");
  sets_->setAccessibleName(tr("Sets of tuned values"));
  sets_->setToolTip(tr("Switch between named sets of tuned values, during play too."));
  sets_->fill = [this](QMenu& menu) { fillSetMenu(menu); };
  auto* keep = new QPushButton(tr("Keep as Set…"));
  keep->setObjectName("keep_set");
  connect(keep, &QPushButton::clicked, this, &SummaryPanel::askToKeepSet);
  revertAll_->setObjectName("revert_all");
  connect(revertAll_, &QPushButton::clicked, this, [this] {
    edit(tr("Revert All"), [this] { return analysis::withAllReverted(level(), baseline()); });
  });
  auto* splitter = new QSplitter;
  splitter->addWidget(overTable({result_}, types_));
  splitter->addWidget(overTable({sets_, keep, revertAll_}, changes_));
  splitter->setSizes({500, 500});
  tightColumn(this)->addWidget(splitter);
}

const Level& SummaryPanel::baseline() const {
  const PlayController& play = open().play;
  return play.overview().frame || !play.isStopped() ? play.levelAtStart()
                                                    : document().levelBefore(0);
}

void SummaryPanel::edit(const QString& what, const std::function<Level()>& next) {
  try {
    document().edit(what, next());
  } catch (const Error& error) {
    showFailure(this, tr("%1 did not work").arg(what), error.what());
  }
}

void SummaryPanel::refresh() {
  showTypes();
  if (compared_ && compared_->first.sameAs(baseline()) && compared_->second.sameAs(level())) return;
  compared_ = {baseline(), level()};
  showChanges();
  const List& sets = level().list(kLevel.tunings);
  const auto current = std::ranges::find_if(
      sets, [&](const Record& set) { return analysis::isTuningInEffect(level(), set); });
  sets_->present(current != sets.end() ? qt(current->name()) : QString(),
                 sets.empty() ? tr("No sets yet") : tr("Switch to a set"));
  sets_->setEnabled(!sets.empty());
}

void SummaryPanel::showTypes() {
  const replay::Overview& overview = open().play.overview();
  result_->setText(overview.frame ? runResult(overview) : tr("Nothing has been played yet"));
  const List types = overview.frame ? overview.frame->level.types() : List();
  const int count = static_cast<int>(types.size());
  while (types_->topLevelItemCount() > count) delete types_->topLevelItem(count);
  QList<QTreeWidgetItem*> more(count - types_->topLevelItemCount());
  for (QTreeWidgetItem*& item : more) item = new QTreeWidgetItem;
  types_->addTopLevelItems(more);
  changeCells(*types_, [&] {
    for (int row = 0; row < count; ++row) {
      QTreeWidgetItem* item = types_->topLevelItem(row);
      item->setText(0, qt(types[row].name()));
      int column = 1;
      for (const char* figure : kTypeFigures) {
        const double value =
            overview.now.value("types." + types[row].key() + "." + figure).value_or(0);
        item->setText(column, value == 0 ? "–" : qt(analysis::figureText(value)));
        item->setTextAlignment(column++, Qt::AlignRight | Qt::AlignVCenter);
      }
    }
  });
}

void SummaryPanel::showChanges() {
  changes_->clear();
  const std::vector<analysis::Change> changes =
      analysis::changesBetween(baseline(), level(), kMostChangesListed);
  for (const analysis::Change& change : changes) {
    const bool removed = std::holds_alternative<std::monostate>(change.after);
    const QString title = describePath(removed ? baseline() : level(), change.path);
    auto* item = new QTreeWidgetItem(changes_, {title, changeText(change)});
    item->setSizeHint(2, {28, 24});
    item->setToolTip(0, plainTip(qt(change.path.text()), title));
    changes_->setItemWidget(
        item, 2, iconButton("revert", tr("Revert"), this, [this, change, title] {
          edit(tr("Revert %1").arg(title), [&] { return analysis::withReverted(level(), change); });
        }));
  }
  if (changes.size() == kMostChangesListed)
    changes_->addTopLevelItem(
        new QTreeWidgetItem({tr("Only the first %1 are listed").arg(kMostChangesListed)}));
  revertAll_->setEnabled(!changes.empty());
}

void SummaryPanel::fillSetMenu(QMenu& menu) {
  auto* removal = new QMenu(tr("Delete"), &menu);
  for (const Record& set : level().list(kLevel.tunings)) {
    const QString name = qt(set.name());
    addOption(menu, name, analysis::isTuningInEffect(level(), set), [this, set, name] {
      edit(tr("Switch to %1").arg(name),
           [&] { return analysis::withTuningApplied(document().table(), level(), set); });
    })->setObjectName("set_" + qt(set.key()));
    removal->addAction(plainCaption(name), this, [this, set, name] {
      edit(tr("Delete %1").arg(name),
           [&] { return withRemoved(level(), Path(kLevel.tunings) / set.key()); });
    });
  }
  menu.addSeparator();
  menu.addMenu(removal);
}

void SummaryPanel::askToKeepSet() {
  auto* dialog = new QInputDialog(this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(tr("Keep as Set"));
  dialog->setLabelText(tr("A name for the tuned values, which are saved with the level:"));
  dialog->setTextValue(
      tr("Set %1").arg(std::max<std::size_t>(1, level().list(kLevel.tunings).size())));
  connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& typed) {
    const QString name = typed.trimmed().isEmpty() ? tr("Unnamed") : typed.trimmed();
    edit(tr("Keep %1").arg(name), [&] {
      return analysis::withTuningKept(level(), baseline(), name.toStdString(),
                                      tr("Original").toStdString());
    });
  });
  dialog->open();
}

}  // namespace sandtable::editor
