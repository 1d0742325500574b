#include "editor/panels/overview/outline_panel.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QTreeView>
#include <map>

#include "core/level/groups.h"
#include "editor/document/convert.h"
#include "editor/panels/form/items.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {

class OutlineModel final : public QAbstractItemModel {
 public:
  struct Section {
    QString title;
    QString icon;
    Keys things{};  ///< Sorted.
  };

  using QAbstractItemModel::QAbstractItemModel;

  [[nodiscard]] const std::vector<Section>& sections() const { return sections_; }

  /// Returns whether the rows were made anew, which moving things does not need.
  bool present(const Level& level, const QString& search) {
    bool changed = search != search_ || !level.types().sameAs(level_.types()) ||
                   !level.list(kLevel.groups).sameAs(level_.list(kLevel.groups));
    List::compare(level_.things(), level.things(), [&](const Record& was, const Record& now) {
      changed = changed || !was || !now || sectionKey(was) != sectionKey(now) ||
                was.name() != now.name() || was.text(kThing.group) != now.text(kThing.group);
    });
    if (changed) beginResetModel();
    level_ = level;
    search_ = search;
    if (!changed) return false;
    gather();
    endResetModel();
    return true;
  }

  [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent) const override {
    if (!hasIndex(row, column, parent)) return {};
    return createIndex(row, column, static_cast<quintptr>(parent.row()) + 1);
  }
  [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override {
    if (child.internalId() == 0) return {};
    return createIndex(static_cast<int>(child.internalId()) - 1, 0, quintptr{0});
  }
  [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
    if (!parent.isValid()) return static_cast<int>(sections_.size());
    return parent.internalId() == 0 ? static_cast<int>(sections_[parent.row()].things.size()) : 0;
  }
  [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return 1; }

  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
    if (index.internalId() == 0) {
      const Section& section = sections_[index.row()];
      if (role == Qt::DecorationRole) return themedIcon(section.icon);
      if (role != Qt::DisplayRole) return {};
      return QString("%1 (%2)").arg(section.title, QLocale().toString(rowCount(index)));
    }
    if (role != Qt::DisplayRole) return {};
    const Record& thing = level_.things().find(sections_[index.parent().row()].things[index.row()]);
    const QString place = QString("%1, %2")
                              .arg(std::lround(thing.get(kThing.x)))
                              .arg(std::lround(thing.get(kThing.y)));
    QString words = thing.has(kThing.label) ? qt(thing.name()) : place;
    if (const std::string group = groupName(thing); !group.empty()) words += " · " + qt(group);
    return words;
  }

 private:
  /// Units come last, so that a few spawners are not lost under them.
  static std::pair<bool, std::string_view> sectionKey(const Record& thing) {
    return {thing.is(kUnit), thing.is(kUnit) ? thing.text(kUnit.type) : thing.schema().kindLabel};
  }

  [[nodiscard]] std::string groupName(const Record& thing) const {
    const auto in = membershipOf(thing);
    return in ? level_.list(kLevel.groups).find(in->group).name() : std::string();
  }

  [[nodiscard]] bool matches(const Record& thing, const QString& title) const {
    const auto holds = [&](const QString& text) {
      return text.contains(search_, Qt::CaseInsensitive);
    };
    return holds(title) || holds(qt(thing.text(kThing.label))) || holds(qt(groupName(thing))) ||
           search_ == qt(thing.key());
  }

  void gather() {
    std::map<std::pair<bool, std::string_view>, Section> found;
    for (const Record& thing : level_.things()) {
      const auto key = sectionKey(thing);
      const auto [entry, fresh] = found.try_emplace(key);
      if (fresh) {
        const Record type = key.first ? level_.types().find(key.second) : Record();
        entry->second = {type ? qt(type.name()) : qt(key.second), iconOf(thing)};
      }
      if (matches(thing, entry->second.title)) entry->second.things.push_back(thing.key());
    }
    sections_.clear();
    for (auto& [key, section] : found) {
      if (!section.things.empty()) sections_.push_back(std::move(section));
    }
  }

  Level level_;
  QString search_;
  std::vector<Section> sections_;
};

OutlinePanel::OutlinePanel(OpenLevel& openLevel)
    : Panel(openLevel),
      model_(new OutlineModel(this)),
      search_(new QLineEdit),
      tree_(new QTreeView) {
  search_->setObjectName("outline_search");
  search_->setPlaceholderText(tr("Name, type or group"));
  search_->setClearButtonEnabled(true);
  tree_->setObjectName("outline_tree");
  tree_->setModel(model_);
  tree_->setHeaderHidden(true);
  tree_->setUniformRowHeights(true);
  tree_->setIndentation(14);
  tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  tightColumn(this)->setContentsMargins(6, 2, 6, 0);
  layout()->addWidget(search_);
  layout()->addWidget(tree_);

  connect(search_, &QLineEdit::textChanged, this, &OutlinePanel::refreshSoon);
  connect(search_, &QLineEdit::returnPressed, this, [this] {
    refresh();
    Keys all;
    for (const auto& section : model_->sections())
      all.insert(all.end(), section.things.begin(), section.things.end());
    document().select({.things = std::move(all)});
    open().view.reveal(document().selection().things);
  });
  connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          &OutlinePanel::takeSelection);
  connect(tree_, &QTreeView::expanded, this, [this](const QModelIndex& index) {
    if (!following_) unfolded_.insert(model_->sections()[index.row()].title);
  });
  connect(tree_, &QTreeView::collapsed, this, [this](const QModelIndex& index) {
    unfolded_.remove(model_->sections()[index.row()].title);
  });
}

void OutlinePanel::refresh() {
  const QScopedValueRollback guard(following_, true);
  if (model_->present(level(), search_->text().trimmed())) {
    shownSelection_.reset();
    for (int row = 0; row < model_->rowCount({}); ++row) {
      if (!search_->text().isEmpty() || unfolded_.contains(model_->sections()[row].title))
        tree_->expand(model_->index(row, 0, {}));
    }
  }
  if (shownSelection_ != document().selection().things) showSelection();
  tree_->viewport()->update();
}

void OutlinePanel::showSelection() {
  // Qt's selections slow down with the number of ranges, and nobody reads so many rows.
  constexpr qsizetype kMostRuns = 500;
  const Keys& selected = shownSelection_.emplace(document().selection().things);
  QItemSelection rows;
  for (int section = 0; section < model_->rowCount({}); ++section) {
    const Keys& things = model_->sections()[section].things;
    const QModelIndex parent = model_->index(section, 0, {});
    for (const std::string& id : selected) {
      const auto found = std::ranges::lower_bound(things, id);
      if (found == things.end() || *found != id || rows.size() > kMostRuns) continue;
      const QModelIndex row = model_->index(static_cast<int>(found - things.begin()), 0, parent);
      if (!rows.empty() && rows.back().bottomRight() == row.siblingAtRow(row.row() - 1)) {
        rows.back() = QItemSelectionRange(rows.back().topLeft(), row);
      } else {
        rows.append(QItemSelectionRange(row));
      }
    }
  }
  tree_->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
  if (selected.size() == 1 && !rows.empty()) tree_->scrollTo(rows.front().topLeft());
}

void OutlinePanel::takeSelection() {
  if (following_) return;
  Keys ids;
  for (const QItemSelectionRange& range : tree_->selectionModel()->selection()) {
    for (int row = range.top(); row <= range.bottom(); ++row) {
      if (range.parent().isValid()) {
        ids.push_back(model_->sections()[range.parent().row()].things[row]);
      } else {
        const Keys& all = model_->sections()[row].things;
        ids.insert(ids.end(), all.begin(), all.end());
      }
    }
  }
  std::erase_if(ids, [this](const std::string& id) { return !level().things().find(id); });
  document().select({.things = std::move(ids)});
  shownSelection_ = document().selection().things;
  if (!shownSelection_->empty()) open().view.reveal(*shownSelection_);
}

}  // namespace sandtable::editor
