#include "editor/panels/form/item_commands.h"

#include <QMenu>
#include <QPushButton>

#include "core/level/edits.h"
#include "core/level/references.h"
#include "editor/document/convert.h"
#include "editor/panels/form/items.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {
namespace {

struct ListedItem {
  List list;
  std::size_t index;

  ListedItem(const Level& level, const Path& item) {
    const Located found = locate(level, item.parent());
    list = std::get<List>(found.value);
    index = itemIndex(list, *found.field, item.steps().back());
  }
  [[nodiscard]] const Record& record() const { return list[index]; }
  [[nodiscard]] QString kind() const { return qt(record().schema().kindLabel); }
};

/// Goes through the list's value, so that it acts on each of several selected things.
void rearrange(const Subject& subject, const QString& what, const Path& list,
               const std::function<void(std::vector<Record>&)>& change) {
  subject.change(what, list, [&](const Value& value) {
    std::vector<Record> items = std::get<List>(value).items();
    change(items);
    return List(std::move(items));
  });
}

QString usesInWords(const Level& level, const std::vector<Path>& uses) {
  constexpr qsizetype kMostListed = 10;
  QStringList lines;
  qsizetype units = 0;
  qsizetype more = 0;
  for (const Path& use : uses) {
    if (locate(level, use).field == &kUnit.type) {
      ++units;
    } else if (lines.size() < kMostListed) {
      lines.append("• " + describePath(level, use));
    } else {
      ++more;
    }
  }
  if (more > 0) lines.append(QObject::tr("• and %1 more").arg(more));
  if (units > 0) lines.prepend(QObject::tr("• placed units, which go with it: %1").arg(units));
  return lines.join('\n');
}

}  // namespace

Path addItem(const Subject& subject, const Path& list, const Record& item,
             std::optional<std::size_t> index) {
  const std::size_t at = index.value_or(std::get<List>(locate(subject.level(), list).value).size());
  rearrange(subject, QObject::tr("Add %1").arg(qt(item.schema().kindLabel)), list,
            [&](std::vector<Record>& items) {
              items.insert(items.begin() + static_cast<std::ptrdiff_t>(at), item);
            });
  return list.item(item, at);
}

Path duplicateItem(const Subject& subject, const Path& item) {
  const ListedItem found(subject.level(), item);
  const Record& original = found.record();
  return addItem(
      subject, item.parent(),
      original.key().empty() ? original : freshlyNamed(found.list, original, original.name()),
      found.index + 1);
}

void deleteItem(const Subject& subject, const Path& item, QWidget* parent) {
  const Level& level = subject.level();
  const ListedItem found(level, item);
  const QString what = QObject::tr("Delete %1").arg(found.kind());
  std::vector<Path> uses = found.record().key().empty() ? std::vector<Path>() : usesOf(level, item);
  std::erase_if(uses, [&](const Path& use) { return use.startsWith(item); });
  if (uses.empty()) {
    rearrange(subject, what, item.parent(), [&](std::vector<Record>& items) {
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(found.index));
    });
    return;
  }
  QMessageBox* box =
      messageBox(parent, QObject::tr("Delete “%1”?").arg(titleOf(level, found.record())),
                 QObject::tr("It is used by:\n%1").arg(usesInWords(level, uses)));
  const QPushButton* confirm = box->addButton(QObject::tr("Delete"), QMessageBox::DestructiveRole);
  box->addButton(QMessageBox::Cancel);
  Document& document = subject.document();
  QObject::connect(confirm, &QPushButton::clicked, &document, [&document, item, what] {
    document.edit(what, withDeleted(document.level(), item));
  });
  box->open();
}

void addItemActions(QMenu& menu, const Subject& subject, const Path& item, QWidget* parent) {
  const ListedItem found(subject.level(), item);
  menu.addAction(themedIcon("duplicate"), QObject::tr("Duplicate"), parent,
                 [&subject, item] { duplicateItem(subject, item); });
  const auto addMove = [&](const QString& icon, const QString& text, std::size_t to) {
    menu.addAction(themedIcon(icon), text, parent,
                   [&subject, item, text, to, from = found.index] {
                     rearrange(subject, text, item.parent(), [&](std::vector<Record>& items) {
                       std::swap(items[from], items[to]);
                     });
                   })
        ->setEnabled(to < found.list.size());
  };
  addMove("up", QObject::tr("Move Up"), found.index - 1);
  addMove("down", QObject::tr("Move Down"), found.index + 1);
  menu.addSeparator();
  menu.addAction(themedIcon("delete"), QObject::tr("Delete"), parent,
                 [&subject, item, parent] { deleteItem(subject, item, parent); });
}

void addKindActions(QMenu& menu, const FieldTable& table, Family family,
                    const std::function<void(const Schema&)>& chosen) {
  menu.setToolTipsVisible(true);
  for (const Schema* kind : table.kinds(family)) {
    menu.addAction(qt(kind->kindLabel), &menu, [chosen, kind] { chosen(*kind); })
        ->setToolTip(plainTip(qt(kind->kindHelp)));
  }
}

}  // namespace sandtable::editor
