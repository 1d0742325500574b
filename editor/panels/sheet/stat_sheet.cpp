#include "editor/panels/sheet/stat_sheet.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QStyledItemDelegate>
#include <QTabBar>

#include "core/level/edits.h"
#include "core/level/error.h"
#include "core/level/references.h"
#include "editor/document/convert.h"
#include "editor/document/file_assets.h"
#include "editor/panels/sheet/kill_matrix.h"
#include "editor/panels/sheet/sheet_view.h"
#include "editor/panels/sheet/stat_model.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {
namespace {

enum class SheetPage : std::uint8_t { All, Types, Weapons, TimeToKill };

/// Offers a list for choices and references, and leaves the rest to be typed.
class StatDelegate final : public QStyledItemDelegate {
 public:
  StatDelegate(const Document& document, StatModel& model)
      : QStyledItemDelegate(&model), document_(document), model_(model) {}

  QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                        const QModelIndex& index) const override {
    const Field& field = *model_.field(index);
    if (field.kind != FieldKind::Choice && field.kind != FieldKind::Reference)
      return QStyledItemDelegate::createEditor(parent, option, index);
    auto* box = new QComboBox(parent);
    for (const Choice& choice : field.choices) box->addItem(qt(choice.label), qt(choice.key));
    if (field.kind == FieldKind::Reference) {
      box->addItem(qt(field.blank), QString(""));
      for (const Record& target :
           candidatesFor(document_.level(), model_.row(index.row()).path() / field))
        box->addItem(qt(target.name()), qt(target.key()));
    }
    connect(box, &QComboBox::activated, box,
            [this, box, at = QPersistentModelIndex(index)] { setModelData(box, &model_, at); });
    return box;
  }

  void setEditorData(QWidget* editor, const QModelIndex& index) const override {
    if (auto* box = qobject_cast<QComboBox*>(editor)) {
      box->setCurrentIndex(box->findData(index.data(Qt::EditRole)));
    } else {
      QStyledItemDelegate::setEditorData(editor, index);
    }
  }

  void setModelData(QWidget* editor, QAbstractItemModel* model,
                    const QModelIndex& index) const override {
    const auto* box = qobject_cast<QComboBox*>(editor);
    if (box == nullptr) {
      QStyledItemDelegate::setModelData(editor, model, index);
    } else if (box->currentIndex() >= 0) {
      model->setData(index, box->currentData());
    }
  }

 private:
  const Document& document_;
  StatModel& model_;
};

void applyStatImport(OpenLevel& open, QWidget* parent, const QString& what,
                     const StatImport& import) {
  const bool changed = import.level != open.document.level();
  if (changed) open.document.edit(what, import.level);
  QString told = QObject::tr("Read %L1 rows.").arg(import.rows);
  if (!changed) told += QObject::tr(" Nothing differs.");
  if (!import.added.empty()) told += QObject::tr(" New: %1.").arg(qt(valueText(import.added)));
  emit open.said(told);
  if (import.unknownColumns.empty()) return;
  messageBox(parent, told,
             QObject::tr("These columns name no field and were left out: %1.")
                 .arg(qt(valueText(import.unknownColumns))))
      ->open();
}

QString csvFilter() { return QObject::tr("Spreadsheet text (*.csv *.tsv *.txt)"); }

}  // namespace

void importStats(OpenLevel& open, QWidget* parent) {
  const auto read = [&open, parent](const QString& file) {
    const Document& document = open.document;
    try {
      const std::string text = document.assets().read(file.toStdString());
      applyStatImport(open, parent, QObject::tr("Import Stats"),
                      withStatCsv(document.table(), document.level(), text));
    } catch (const Error& error) {
      showFailure(parent,
                  QObject::tr("Nothing was imported from %1").arg(QFileInfo(file).fileName()),
                  error.what());
    }
  };
  askForFile(parent, FileUse::Open, QObject::tr("Import Stats"), open.document.folder(),
             csvFilter(), read);
}

void exportStats(OpenLevel& open, QWidget* parent) {
  const auto write = [&open, parent](const QString& file) {
    try {
      writeAtomically(file, statCsv(open.document.level(), localDecimalMark(),
                                    derivedColumns(open.document.startValues())));
      emit open.said(QObject::tr("Exported %1").arg(QFileInfo(file).fileName()));
    } catch (const Error& error) {
      showFailure(parent, QObject::tr("The stats were not exported"), error.what());
    }
  };
  askForFile(parent, FileUse::Save, QObject::tr("Export Stats"),
             QDir(open.document.folder()).filePath("stats.csv"), csvFilter(), write);
}

StatSheet::StatSheet(OpenLevel& openLevel)
    : Panel(openLevel),
      stats_(new StatModel(openLevel, this)),
      kills_(new KillMatrix(openLevel.document, this)),
      pages_(new QTabBar),
      search_(new QLineEdit),
      hint_(new LineLabel({}, &ThemeColours::faint)),
      statView_(new SheetView),
      killView_(new SheetView) {
  pages_->setObjectName("sheet_pages");
  pages_->setUsesScrollButtons(false);
  for (const QString& page : {tr("All"), tr("Types"), tr("Weapons"), tr("Time to Kill")})
    pages_->addTab(page);
  search_->setObjectName("sheet_search");
  search_->setPlaceholderText(tr("Search"));
  search_->setClearButtonEnabled(true);
  search_->setMaximumWidth(150);
  const auto again = [this] {
    stale_ = true;
    refreshSoon();
  };
  connect(pages_, &QTabBar::currentChanged, this, again);
  connect(search_, &QLineEdit::textChanged, this, again);

  statView_->setObjectName("stat_table");
  statView_->setModel(stats_);
  statView_->setItemDelegate(new StatDelegate(document(), *stats_));
  statView_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  statView_->setSortingEnabled(true);
  statView_->setContextMenuPolicy(Qt::CustomContextMenu);
  statView_->cell = [this](const QModelIndex& index) { return stats_->cell(index); };
  statView_->paste = [this] { paste(); };
  statView_->clear = [this] { revert(); };
  connect(statView_, &QWidget::customContextMenuRequested, this, &StatSheet::showMenu);
  connect(statView_->verticalHeader(), &QHeaderView::sectionClicked, this,
          [this](int row) { open().reveal(stats_->row(row).path()); });
  connect(stats_, &QAbstractItemModel::modelReset, this, [this] {
    constexpr int kWidest = 170;
    statView_->resizeColumnsToContents();
    for (int column = 0; column < stats_->columnCount(); ++column)
      statView_->setColumnWidth(column, std::min(statView_->columnWidth(column), kWidest));
  });
  killView_->setObjectName("kill_table");
  killView_->setModel(kills_);
  killView_->cell = [this](const QModelIndex& index) { return kills_->cell(index); };

  QBoxLayout* bar = tightRow(nullptr, 4);
  bar->setContentsMargins(0, 0, 4, 0);
  bar->addWidget(pages_);
  bar->addWidget(search_);
  bar->addWidget(hint_, 1);
  const auto button = [&](const char* icon, const QString& tip, std::function<void()> clicked) {
    QToolButton* made = iconButton(icon, tip, this, std::move(clicked));
    made->setObjectName(QString("sheet_") + icon);
    bar->addWidget(made);
  };
  button("copy", tr("Copy the whole sheet, with its headings"), [this] { copyAll(); });
  button("import", tr("Import a CSV file"), [this] { importStats(open(), this); });
  button("export", tr("Export a CSV file"), [this] { exportStats(open(), this); });
  QBoxLayout* column = tightColumn(this);
  column->addLayout(bar);
  column->addWidget(statView_);
  column->addWidget(killView_);
  killView_->hide();
}

bool StatSheet::showsMatrix() const {
  return static_cast<SheetPage>(pages_->currentIndex()) == SheetPage::TimeToKill;
}

void StatSheet::refresh() {
  const auto same = [&](const ListField& list) {
    return shown_.list(list).sameAs(level().list(list));
  };
  if (!std::exchange(stale_, false) && same(kLevel.types) && same(kLevel.weapons) &&
      same(kLevel.vars))
    return;
  shown_ = level();
  setShown(statView_, !showsMatrix());
  setShown(killView_, showsMatrix());
  hint_->setText(showsMatrix() ? tr("Row kills column. Green wins the duel.")
                               : tr("Faint values are inherited or defaults."));
  if (showsMatrix()) {
    kills_->present(search_->text());
    return;
  }
  constexpr std::array<const ListField*, 3> kLists{nullptr, &kLevel.types, &kLevel.weapons};
  stats_->present(kLists.at(pages_->currentIndex()), search_->text());
}

void StatSheet::copyAll() {
  putOnClipboard(showsMatrix() ? kills_->sheet()
                               : statSheet(level(), localDecimalMark(),
                                           derivedColumns(document().startValues())));
  emit open().said(tr("Copied the sheet."));
}

void StatSheet::paste() {
  const std::string text = QGuiApplication::clipboard()->text().toStdString();
  try {
    if (hasStatHeadings(text)) {
      applyStatImport(open(), this, tr("Paste Stats"),
                      withStatCsv(document().table(), level(), text, localDecimalMark()));
    } else {
      pasteBlock(text);
    }
  } catch (const Error& error) {
    showFailure(this, tr("Nothing was pasted"), error.what());
  }
}

void StatSheet::pasteBlock(const std::string& text) {
  SheetRows rows = readCsv(text, '\t');
  const QRect block = statView_->block();
  if (block.isEmpty()) throw Error("Click the cell at which the pasted cells are to start.");
  if (rows.size() == 1 && rows[0].size() == 1)
    rows = SheetRows(block.height(), SheetRow(block.width(), rows[0][0]));
  std::vector<StatEntry> entries;
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      const QModelIndex index = stats_->index(block.top() + y, block.left() + x);
      if (!index.isValid() && !rows[y][x].empty()) {
        throw Error(
            "The cells go past the edge of the sheet. To add rows, copy the headings too, with "
            "\"kind\" and \"key\".");
      }
      const Field* column = index.isValid() ? stats_->column(index.column()) : nullptr;
      if (column == nullptr) continue;
      const StatRow& row = stats_->row(index.row());
      entries.push_back({row, column, rows[y][x], (row.path() / *column).text()});
    }
  }
  document().edit(tr("Paste Stats"),
                  withStatEntries(document().table(), level(), entries, localDecimalMark()));
}

void StatSheet::revert() {
  Level next = level();
  for (const QModelIndex& index : statView_->selectionModel()->selectedIndexes()) {
    if (const Field* field = stats_->field(index))
      next = withValue(next, stats_->row(index.row()).path() / *field, {});
  }
  if (next != level()) document().edit(tr("Revert Stats"), next);
}

void StatSheet::showMenu(QPoint position) {
  const auto fill = [this](QMenu& menu) {
    menu.addAction(themedIcon("copy"), tr("Copy"), this, [this] { statView_->copy(); });
    menu.addAction(themedIcon("paste"), tr("Paste"), this, [this] { paste(); });
    menu.addAction(themedIcon("revert"), tr("Revert to Inherited or Default"), this,
                   [this] { revert(); });
  };
  popUpMenu(this, fill, statView_->viewport()->mapToGlobal(position));
}

}  // namespace sandtable::editor
