#include "editor/window/action_search.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QTreeWidget>
#include <algorithm>

#include "editor/panels/widgets.h"

namespace sandtable::editor {
namespace {

class ActionSearch final : public QFrame {
 public:
  explicit ActionSearch(QMenuBar& menus) : QFrame(menus.window(), Qt::Popup) {
    setAttribute(Qt::WA_DeleteOnClose);
    setObjectName("action_search");
    setProperty("role", "card");
    for (const QAction* title : menus.actions()) collect(title->menu(), title->iconText());
    words_->setPlaceholderText(tr("Type a command"));
    list_->setColumnCount(3);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setColumnWidth(0, 270);
    list_->setColumnWidth(1, 130);
    tightColumn(this, 6)->setContentsMargins(6, 6, 6, 6);
    layout()->addWidget(words_);
    layout()->addWidget(list_);
    connect(words_, &QLineEdit::textChanged, this, &ActionSearch::narrow);
    connect(words_, &QLineEdit::returnPressed, this, &ActionSearch::run);
    connect(list_, &QTreeWidget::itemClicked, this, &ActionSearch::run);
    narrow();
    resize(540, 360);
    move(parentWidget()->mapToGlobal(QPoint((parentWidget()->width() - width()) / 2, 70)));
    words_->setFocus();
  }

 private:
  struct Command {
    QAction* action;
    QString menu;
  };

  void collect(QMenu* menu, const QString& name) {
    emit menu->aboutToShow();  // Some are filled only then.
    for (QAction* action : menu->actions()) {
      if (!action->isEnabled() || !action->isVisible() || action->isSeparator()) continue;
      if (action->menu() != nullptr) {
        collect(action->menu(), action->iconText());
      } else {
        commands_.push_back({action, name});
      }
    }
  }

  void narrow() {
    const QString typed = words_->text().simplified();
    shown_.clear();
    std::ranges::copy_if(commands_, std::back_inserter(shown_), [&](const Command& command) {
      const QString text = command.menu + " " + command.action->iconText();
      return std::ranges::all_of(typed.split(' '), [&](const QString& word) {
        return text.contains(word, Qt::CaseInsensitive);
      });
    });
    std::ranges::stable_sort(shown_, std::greater<>(), [&](const Command& command) {
      const QString text = command.action->iconText();
      return std::pair(text.compare(typed, Qt::CaseInsensitive) == 0,
                       text.startsWith(typed, Qt::CaseInsensitive));
    });
    list_->clear();
    for (const auto& [action, menu] : shown_) {
      auto* item = new QTreeWidgetItem(
          list_, {action->iconText(), menu, action->shortcut().toString(QKeySequence::NativeText)});
      QPixmap blank(16, 16);
      blank.fill(Qt::transparent);
      item->setIcon(0, action->icon().isNull() ? QIcon(blank) : action->icon());
      item->setForeground(1, themeColours().faint);
      item->setForeground(2, themeColours().faint);
    }
    list_->setCurrentItem(list_->topLevelItem(0));
  }

  void run() {
    const int row = list_->currentIndex().row();
    close();
    if (row >= 0)
      QMetaObject::invokeMethod(shown_[row].action, &QAction::trigger, Qt::QueuedConnection);
  }

  void keyPressEvent(QKeyEvent* event) override {
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
      const int row = list_->currentIndex().row() + (event->key() == Qt::Key_Up ? -1 : 1);
      if (QTreeWidgetItem* item = list_->topLevelItem(row)) list_->setCurrentItem(item);
    } else {
      QFrame::keyPressEvent(event);
    }
  }

  QLineEdit* words_ = new QLineEdit;
  QTreeWidget* list_ = new QTreeWidget;
  std::vector<Command> commands_;
  std::vector<Command> shown_;
};

}  // namespace

void searchActions(QMenuBar& menus) { (new ActionSearch(menus))->show(); }

}  // namespace sandtable::editor
