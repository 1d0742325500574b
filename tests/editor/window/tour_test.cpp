#include <QAbstractItemView>
#include <QApplication>
#include <QMenuBar>
#include <QTabBar>
#include <QTest>

#include "core/level/edits.h"
#include "editor/panels/form/menu_field.h"
#include "tests/driver/driver.h"
#include "tests/support/levels.h"

namespace sandtable::test {
namespace {

constexpr auto kMarkup = "<b>x</b> & y";

Level withMarkupForNames(Level level) {
  level = withValue(level, Path(kLevel.label), std::string(kMarkup));
  for (const char* list :
       {"types", "weapons", "pools", "teams", "vars", "controls", "rules", "offers", "effects",
        "terrains", "things", "map.layers", "map.tilesets"}) {
    const List items = std::get<List>(locate(level, Path(list)).value);
    for (std::size_t i = 0; i < items.size(); ++i) {
      const Path item = items[i].key().empty() ? Path(list) / i : Path(list) / items[i].key();
      level = withValue(level, item / "label", std::string(kMarkup));
    }
  }
  return level;
}

/// Collects what is wrong with the widgets that it is shown.
class Inspection {
 public:
  void check(const QWidget& window) {
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
      if (!widget->isVisible()) continue;
      checkText(*widget);
      if (isOurControl(*widget)) checkControl(*widget);
    }
  }

  void checkMenu(const QWidget& menu) {
    for (const QAction* action : menu.actions()) {
      checkCaption(menu, action->text());
      if (action->toolTip() != action->iconText()) checkTip(menu, action->toolTip());
      if (action->menu() != nullptr) checkMenu(*action->menu());
    }
  }

  QStringList faults;
  int markupSeen = 0;

 private:
  /// Qt's own parts, such as a spin box's text, are reached through their owners.
  static bool isOurControl(const QWidget& widget) {
    if (widget.objectName().startsWith("qt_") || widget.window()->inherits("QFileDialog") ||
        widget.inherits("QTableCornerButton"))
      return false;
    if (widget.testAttribute(Qt::WA_TransparentForMouseEvents)) return false;
    const QWidget* owner = widget.parentWidget();
    if (owner->inherits("QTabBar") || owner->inherits("QLineEdit")) return false;
    return widget.inherits("QAbstractButton") || widget.inherits("QLineEdit") ||
           widget.inherits("QAbstractSpinBox") || widget.inherits("QComboBox") ||
           widget.inherits("QSlider");
  }

  void note(const QWidget& widget, const QString& fault) {
    QString place = widget.metaObject()->className();
    for (const QWidget* outer = &widget; outer != nullptr; outer = outer->parentWidget()) {
      if (!outer->objectName().isEmpty()) place += " in " + outer->objectName();
    }
    if (!faults.contains(place + ": " + fault)) faults << place + ": " + fault;
  }

  void checkControl(const QWidget& control) {
    const auto* button = qobject_cast<const QToolButton*>(&control);
    const bool inMenus = button != nullptr && button->defaultAction() != nullptr;
    // Arrow keys move among the buttons of a group, and Tab stops at the chosen one.
    const bool inGroup = control.property("autoExclusive").toBool();
    if (!inMenus && !inGroup && (control.focusPolicy() & Qt::TabFocus) == 0)
      note(control, "Tab does not reach it");
    const QString words = control.inherits("QAbstractButton")
                              ? control.property("text").toString()
                              : control.property("placeholderText").toString();
    if ((words + control.accessibleName() + control.toolTip()).isEmpty())
      note(control, "it has no name");
    if (control.height() < control.fontMetrics().height() && !control.inherits("QSlider"))
      note(control, "it is squeezed");
    if (!control.parentWidget()->rect().contains(control.geometry()))
      note(control, "it is clipped");
  }

  void checkCaption(const QWidget& widget, const QString& text) {
    markupSeen += text.contains("<b>x</b>") ? 1 : 0;
    if (text.contains(kMarkup)) note(widget, "& marks a shortcut in " + text);
  }

  void checkTip(const QWidget& widget, const QString& tip) {
    if (tip.contains("<b>x</b>")) note(widget, "markup acts in the tip " + tip);
  }

  void checkText(const QWidget& widget) {
    checkTip(widget, widget.toolTip());
    if (const auto* label = qobject_cast<const QLabel*>(&widget);
        label != nullptr && label->textFormat() != Qt::PlainText && label->text().contains(kMarkup))
      note(widget, "markup acts in " + label->text());
    if (const auto* button = qobject_cast<const QAbstractButton*>(&widget))
      checkCaption(widget, button->text());
    if (const auto* tabs = qobject_cast<const QTabBar*>(&widget)) {
      for (int i = 0; i < tabs->count(); ++i) checkCaption(widget, tabs->tabText(i));
    }
    if (const auto* view = qobject_cast<const QAbstractItemView*>(&widget))
      checkItemTips(*view, {});
  }

  void checkItemTips(const QAbstractItemView& view, const QModelIndex& parent) {
    const QAbstractItemModel& model = *view.model();
    for (int row = 0; row < model.rowCount(parent); ++row) {
      checkTip(view, model.headerData(row, Qt::Vertical, Qt::ToolTipRole).toString());
      for (int column = 0; column < model.columnCount(parent); ++column)
        checkTip(view, model.index(row, column, parent).data(Qt::ToolTipRole).toString());
      if (view.inherits("QTreeView")) checkItemTips(view, model.index(row, 0, parent));
    }
  }
};

using Look = std::function<void(const QString& name)>;

void visitTools(const Driver& driver, const Look& look) {
  for (const QAction* tool : driver.open().tools.toolActions()) {
    driver.press(tool->shortcut()[0]);
    look(tool->objectName());
  }
  driver.press(Qt::Key_S);
  driver.chooseFromMenu({"View", "Reset Layout"});
}

void visitPanelsInPlay(const Driver& driver, const Look& look) {
  driver.open().reveal(Path("types.gun_tower"));
  driver.chooseFromMenu({"Play", "Autopilot"});
  driver.press(Qt::Key_F5);
  for (int faster = 0; faster < 4; ++faster) driver.press(Qt::CTRL | Qt::Key_Period);
  const auto& frame = driver.open().play.frame();
  Driver::waitFor("a battle", [&] { return frame && frame->seconds > 20; });
  driver.press(Qt::Key_F7);
  for (const editor::PanelEntry& panel : editor::panelEntries()) {
    if (panel.shownAtFirst) continue;
    driver.clickAction("panel_" + panel.key);
    look(panel.key);
    auto* pages = driver.find("dock_" + panel.key)->findChild<QTabBar*>();
    for (int page = 1; pages != nullptr && page < pages->count(); ++page) {
      Driver::clickRow(pages, pages->tabText(page));
      look(panel.key + QString::number(page));
    }
  }
  driver.press(Qt::Key_F8);
}

void visitDialogs(const Driver& driver, const Look& look) {
  driver.enter("types.gun_tower.health", "11");
  for (const QStringList& entry : QList<QStringList>{{"Level", "Resize Map"},
                                                     {"Level", "Generate Terrain and Resources"},
                                                     {"File", "Open"},
                                                     {"File", "Close"},
                                                     {"Help", "About Sandtable"},
                                                     {"Help", "Search Actions"}}) {
    driver.chooseFromMenu(entry);
    look("dialog-" + entry.back().section(' ', 0, 0));
    driver.press(Qt::Key_Escape);
  }
}

QWidget* frontWindow(const Driver& driver) {
  if (QWidget* popup = QApplication::activePopupWidget()) return popup;
  QWidget* modal = QApplication::activeModalWidget();
  return modal != nullptr ? modal : &driver.window();
}

}  // namespace

/// Opens every tool, panel and dialog on a small screen. With SANDTABLE_PICTURES set to a folder,
/// it takes a picture of each.
class TourTest : public QObject {
  Q_OBJECT

 private slots:
  void everythingFitsAndIsNamed_data() {
    QTest::addColumn<bool>("light");
    QTest::addColumn<bool>("markup");
    QTest::newRow("dark") << false << false;
    QTest::newRow("light") << true << true;
  }

  void everythingFitsAndIsNamed() {
    QFETCH(const bool, light);
    QFETCH(const bool, markup);
    const Driver driver(markup ? withMarkupForNames(example("siege")) : example("siege"));
    if (light) driver.chooseFromMenu({"View", "Light Theme"});
    Inspection inspection;
    const auto look = [&](const QString& name) {
      Driver::settle();
      driver.picture(QString(QTest::currentDataTag()) + "-" + name, frontWindow(driver));
      QCOMPARE(driver.window().size(), QSize(1366, 768));
      inspection.check(driver.window());
      inspection.checkMenu(*driver.window().menuBar());
      for (QAbstractButton* button : driver.window().findChildren<QAbstractButton*>()) {
        const auto* field = dynamic_cast<editor::MenuField*>(button);
        if (!markup || field == nullptr || !field->isVisible()) continue;
        QMenu menu;
        field->fill(menu);
        inspection.checkMenu(menu);
      }
    };
    visitTools(driver, look);
    visitPanelsInPlay(driver, look);
    visitDialogs(driver, look);
    driver.chooseFromMenu({"Help", "Welcome Page"});
    look("welcome");
    for (const QString& fault : inspection.faults) qWarning().noquote() << fault;
    QVERIFY(inspection.faults.isEmpty());
    QCOMPARE(inspection.markupSeen > 0, markup);
  }

  void theKeyboardGoesRoundThePanels() {
    const Driver driver("invaders");
    driver.clickAction("panel_waves");
    driver.clickWorld({5, 5});
    for (const char* part : {"dock_palette", "dock_inspector", "dock_waves"}) {
      driver.press(Qt::Key_F4);
      QVERIFY2(driver.find(part)->isAncestorOf(QApplication::focusWidget()), part);
    }
    driver.press(Qt::Key_F4);
    QVERIFY(driver.open().view.hasFocus());
  }

  void aFullColumnMakesRoomForTheNewestPanel() {
    const Driver driver("invaders");
    for (const QString key : {"outline", "groups", "minimap", "history"})
      driver.clickAction("panel_" + key);
    QVERIFY(driver.shown("dock_outline") == nullptr);
    for (const char* kept : {"dock_palette", "dock_minimap", "dock_history"})
      QVERIFY2(driver.find(kept)->height() >= 160, kept);
  }
};

}  // namespace sandtable::test

QTEST_MAIN(sandtable::test::TourTest)
#include "tour_test.moc"
