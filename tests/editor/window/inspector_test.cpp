#include <QScrollArea>
#include <QTest>
#include <set>

#include "core/level/edits.h"
#include "editor/document/convert.h"
#include "editor/panels/form/field_row.h"
#include "editor/panels/form/formula_value.h"
#include "editor/panels/form/items.h"
#include "editor/panels/form/number_text.h"
#include "editor/panels/form/shape_editor.h"
#include "editor/panels/form/value_edit.h"
#include "tests/driver/driver.h"
#include "tests/support/levels.h"

namespace sandtable::test {
namespace {

Level threeTowers() {
  return levelFrom(R"(
    "vars": {"level": {"label": "Level", "start": 3}},
    "teams": {"blue": {"label": "Blue"}},
    "weapons": {"gun": {"label": "Gun", "damage": 4}},
    "types": {"tower": {"label": "Tower", "team": "blue", "health": 50, "weapons": ["gun"],
                        "look": {"fill": "#ff0000"}},
              "heir": {"label": "Heir", "extends": "tower"}},
    "things": {"a": {"kind": "unit", "type": "tower", "x": 100, "y": 100},
               "b": {"kind": "unit", "type": "tower", "x": 200, "y": 100, "overrides": {"health": 80}},
               "c": {"kind": "unit", "type": "heir", "x": 300, "y": 100},
               "s": {"kind": "spawner", "type": "tower", "x": 500, "y": 100}})");
}

editor::ValueEdit* editOf(const Driver& driver, const QString& path) {
  return dynamic_cast<editor::ValueEdit*>(driver.field(path)->editor()->focusProxy());
}

/// Builds a record of every kind, and asks the window to show each of its fields.
class FieldTour {
 public:
  explicit FieldTour(Driver& driver) : driver_(driver) {}

  void visit(const Level& level, const Path& path, const Schema& schema) {
    if (!seen.insert(&schema).second) return;
    for (const Field* field : schema.fields()) {
      if (field->internal) {
        if (field->schema != nullptr) internal.insert(field->schema);
        continue;
      }
      Level shown = level;
      for (const Field* gated = field; !gated->shownWhen.field.empty();) {
        const std::string_view choices = gated->shownWhen.choices;
        gated = schema.find(gated->shownWhen.field);
        shown = withValue(shown, path / *gated, std::string(choices.substr(0, choices.find(' '))));
      }
      if (field != &kUnit.overrides) check(shown, path / *field);
      if (field->schema != nullptr) enter(shown, path / *field, *field, *field->schema);
      for (const Schema* kind : table().kinds(field->family))
        enter(shown, path / *field, *field, *kind);
    }
  }

  std::set<const Schema*> seen;
  std::set<const Schema*> internal;
  QStringList missing;

 private:
  void enter(const Level& level, const Path& path, const Field& field, const Schema& kind) {
    Record record = editor::newRecord(level, path, kind);
    if (field.kind == FieldKind::Record) {
      visit(withValue(level, path, record), path, kind);
      return;
    }
    if (field.keying == Keying::Id) record = record.withKey("toured");
    visit(withInserted(level, path, record, 0), path.item(record, 0), kind);
  }

  void check(const Level& level, const Path& path) {
    driver_.document().edit("Tour", level);
    driver_.open().reveal(path);
    Driver::settle();
    const QString name = editor::qt(path.text());
    const QWidget* dock = driver_.find("dock_inspector");
    const auto* form = dock->findChild<QScrollArea*>()->findChildren<QScrollArea*>().back();
    const QWidget* part = dynamic_cast<editor::FieldPart*>(driver_.shown(name, form));
    if (part == nullptr || part->visibleRegion().isEmpty() ||
        part->mapTo(dock, part->rect().topRight()).x() > dock->width())
      missing.append(name);
  }

  Driver& driver_;
};

}  // namespace

class InspectorTest : public QObject {
  Q_OBJECT

 private slots:
  void everyFieldIsReachable() {
    Driver driver{Level()};
    FieldTour tour(driver);
    tour.visit(Level(), {}, kLevel);
    QCOMPARE(tour.missing.join(", "), "");
    for (const Schema* schema : table().schemas())
      QVERIFY2(tour.seen.contains(schema) || tour.internal.contains(schema),
               schema->kindKey.data());
  }

  void readsEitherDecimalMark() {
    const auto read = [](const Field& field, const char* text, const char* locale = "en_US") {
      return editor::qt(valueText(editor::typedNumber(field, text, QLocale(locale))));
    };
    QCOMPARE(read(kWeapon.interval, "0,5"), "0.5");
    QCOMPARE(read(kWeapon.interval, " .5 s"), "0.5");
    QCOMPARE(read(kWeapon.interval, "0,5..1,5"), "0.5..1.5");
    QCOMPARE(read(kWeapon.damage, "(1,5 + level) * min(1,2)"), "(1.5 + level) * min(1,2)");
    QCOMPARE(read(kWeapon.damage, "1,250", "de_DE"), "1.25");
    QCOMPARE(read(kWeapon.damage, "0,250"), "0.25");
    QCOMPARE(read(kThing.x, "32 * 2,5"), "80");
    QCOMPARE(read(kType.sight, ""), "0");
    for (const char* refused : {"1,250", "-1", "1e12"})
      QVERIFY2(!errorFrom([&] { read(kWeapon.damage, refused); }).empty(), refused);
    QVERIFY(!errorFrom([&] { read(kWeapon.volley, "2,5"); }).empty());
    QVERIFY(!errorFrom([&] { read(kThing.x, "level"); }).empty());
    QVERIFY(editor::typedPoints("0 0; 1,5 -2") == (Points{{0, 0}, {1.5, -2}}));
  }

  void scrubbingIsOneUndoStepAndEscCancelsIt() {
    const Driver driver(threeTowers());
    driver.clickWorld({100, 100});
    driver.scrub("weapons.gun.damage", 40);
    QCOMPARE(driver.value("weapons.gun.damage"), "6");
    QCOMPARE(driver.document().undoStack().count(), 1);

    QWidget* label = driver.field("weapons.gun.damage")->label();
    Driver::drag(label, {5, 5}, {65, 5}, [&] {
      QCOMPARE(editOf(driver, "weapons.gun.damage")->text(), "9");
      driver.press(Qt::Key_Escape);
    });
    QCOMPARE(driver.value("weapons.gun.damage"), "6");
    QCOMPARE(driver.document().undoStack().count(), 1);

    driver.enter("weapons.gun.damage", "2..4");
    driver.scrub("weapons.gun.damage", 20);
    QCOMPARE(driver.value("weapons.gun.damage"), "3..5");
  }

  void aDragMakesAndMovesNoWidgets() {
    const Driver driver(threeTowers());
    driver.clickWorld({100, 100});
    const auto geometries = [&] {
      QMap<const QWidget*, QRect> all;
      for (const QWidget* widget : driver.find("dock_inspector")->findChildren<QWidget*>())
        all[widget] = widget->geometry();
      return all;
    };
    const auto before = geometries();
    driver.scrub("weapons.gun.damage", 80);
    QVERIFY(geometries() == before);
  }

  void overridesRevertAndApply() {
    const Driver driver(threeTowers());
    const QString health = "things.b.overrides.health";
    driver.clickWorld({200, 100});
    Driver::click(driver.find("revert", driver.field(health)));
    QVERIFY(!driver.level().things().find("b").has(kUnit.overrides));
    QVERIFY(driver.shown("revert", driver.field(health)) == nullptr);

    driver.enter(health, "75,5");
    QCOMPARE(driver.value("types.tower.health"), "50");
    Driver::click(driver.find("apply", driver.field(health)));
    QCOMPARE(driver.value("types.tower.health"), "75.5");
    QVERIFY(!driver.level().things().find("b").has(kUnit.overrides));
  }

  void editsSeveralThingsAtOnce() {
    const Driver driver(threeTowers());
    driver.dragWorld({50, 50}, {350, 150});
    QCOMPARE(driver.document().selection().things, (Keys{"a", "b", "c"}));
    QCOMPARE(editOf(driver, "things.a.y")->text(), "100");
    QCOMPARE(editOf(driver, "things.a.x")->placeholderText(), "various");
    QCOMPARE(editOf(driver, "things.a.overrides.health")->text(), "");

    driver.scrub("things.a.x", 20);
    QCOMPARE(driver.value("things.a.x") + " " + driver.value("things.c.x"), "110 310");
    driver.enter("things.a.overrides.health", "60");
    driver.enter("things.a.overrides.look.fill", "orange");
    for (const QString id : {"a", "b", "c"}) {
      QCOMPARE(driver.value("things." + id + ".overrides.health"), "60");
      QCOMPARE(driver.value("things." + id + ".overrides.look.fill"), "#ffa500");
    }
    QCOMPARE(driver.document().undoStack().count(), 3);

    driver.clickWorld({500, 100}, Qt::ShiftModifier);
    driver.enter("things.a.y", "40");
    QCOMPARE(driver.value("things.s.y"), "40");
    QVERIFY(driver.shown("things.a.type") == nullptr);
  }

  void formulasShowTheirValueAndTheirErrors() {
    const Driver driver(threeTowers());
    const QString health = "types.tower.health";
    Driver::clickRow(driver.find("types"), "Tower");
    driver.enter(health, "10 * levl");
    QVERIFY(driver.find<QLabel>("problem", driver.field(health))->text().contains("\"level\""));

    driver.press(Qt::CTRL | Qt::Key_A);
    driver.type("10*lev");
    driver.press(Qt::Key_Down);
    driver.press(Qt::Key_Return);
    driver.press(Qt::Key_Return);
    QCOMPARE(driver.value(health), "10*level");
    QCOMPARE(editOf(driver, health)->suffix(), "= 30 hp");
    QTRY_VERIFY(driver.shown("problem", driver.field(health)) == nullptr);

    driver.enter("weapons.gun.accuracy", "7");
    QCOMPARE(driver.find<QLabel>("problem")->text(), "The most is 1.");
    QCOMPARE(driver.value("weapons.gun.accuracy"), "1");
    driver.press(Qt::Key_Escape);
    QCOMPARE(editOf(driver, "weapons.gun.accuracy")->text(), "1");
    driver.press(Qt::CTRL | Qt::Key_Z);
    QCOMPARE(driver.value(health), "10 * levl");
  }

  void renamingRewritesUses() {
    const Driver driver(with(threeTowers(), {"types.tower.armour=types.tower.live"}));
    Driver::clickRow(driver.find("types"), "Tower");
    driver.enter("types.tower.label", "<b>Keep & Co");
    QCOMPARE(driver.value("things.a.type"), "b_keep_co");
    QCOMPARE(driver.find<editor::LineLabel>("title")->text(), "<b>Keep & Co");

    Driver::click(driver.find("key"));
    driver.press(Qt::CTRL | Qt::Key_A);
    driver.type("keep\r");
    QCOMPARE(driver.value("types.keep.armour"), "types.keep.live");
    QCOMPARE(driver.value("types.heir.extends"), "keep");
    driver.enter("types.keep.label", "Castle");
    QCOMPARE(driver.value("things.s.type"), "keep");
  }

  void deletingSaysWhatUsesIt() {
    const Driver driver(threeTowers());
    Driver::clickRow(driver.find("types"), "Tower");
    Driver::click(driver.find("more"));
    Driver::pick("Delete");
    const QString said = Driver::answer("Delete");
    QVERIFY2(said.contains("go with it: 2") && said.contains("Heir › Inherits from") &&
                 said.contains("Tower spawner › Type"),
             qPrintable(said));
    QCOMPARE(driver.level().things().keys(), (Keys{"c", "s"}));
    QCOMPARE(driver.value("types.heir.health"), "50");

    driver.clickAction("panel_problems");
    QTRY_COMPARE(driver.open().problems.all().size(), 1U);
    Driver::clickRow(driver.find("problem_list"), "Spawner › Type");
    QCOMPARE(driver.document().selection().things, Keys{"s"});
    driver.choose("things.s.type", "Heir");
    QTRY_VERIFY(driver.open().problems.all().empty());
  }

  void warnsOfAPoolTooSmallForItsWave() {
    const Driver driver(levelFrom(R"(
      "pools": {"few": {"capacity": 2}}, "types": {"ant": {"pool": "few"}},
      "things": {"s": {"kind": "spawner", "schedule": "waves",
                       "waves": [{"type": "ant", "count": 9, "interval": 0}]}})"));
    const auto& problems = driver.open().problems.all();
    Driver::waitFor("the warning", [&] { return problems.size() == 1; });
    QCOMPARE(problems[0].severity, Severity::Warning);
    driver.clickAction("panel_pools");
    driver.enter("pools.few.capacity", "9");
    Driver::waitFor("the warning to go", [&] { return problems.empty(); });
  }

  void poolsAreFilledInAsTheyScrollIntoView() {
    std::vector<Record> pools;
    while (pools.size() < 200) pools.emplace_back(kPool, "p" + std::to_string(pools.size()));
    const Driver driver(withValue(Level(), Path(kLevel.pools), List(pools)));
    driver.clickAction("panel_pools");
    driver.enter("pools.p1.capacity", "7");
    QVERIFY(driver.shown("pools.p199.capacity") == nullptr);
    auto* area = driver.find("dock_pools")->findChildren<QScrollArea*>().back();
    Driver::waitFor("the last pool", [&] {
      QTest::keyClick(area, Qt::Key_PageDown);
      return driver.shown("pools.p199.capacity") != nullptr;
    });
    driver.enter("pools.p199.capacity", "9");
    QCOMPARE(driver.value("pools.p1.capacity") + driver.value("pools.p199.capacity"), "79");
  }

  void warnsOfAMistypedKey() {
    const Driver driver(
        levelFrom(R"("controls": {"go": {"keys": "Qq Left , 1 Space Enter Pointer Ctrl"}})"));
    const auto& problems = driver.open().problems.all();
    Driver::waitFor("the warning", [&] { return !problems.empty(); });
    QCOMPARE(problems.size(), 1U);
    QVERIFY(problems[0].cause.find("Qq") != std::string::npos);
  }

  void aCountHasNoValueBeforePlay() {
    const Driver driver(threeTowers());
    QCOMPARE(editor::currentValue(driver.open().play, "level * 2"), (Span{6, 6}));
    QVERIFY(!editor::currentValue(driver.open().play, "types.tower.live == 0"));
  }

  void aRenamedTypeIsStillTheOneToPlace() {
    const Driver driver(threeTowers());
    Driver::clickRow(driver.find("types"), "Tower");
    driver.enter("types.tower.label", "Boss");
    QCOMPARE(driver.open().tools.typeToPlace(), "boss");
  }

  void aLookChangeCanRestoreADefault() {
    const Driver driver(threeTowers());
    Driver::clickRow(driver.find("types"), "Tower");
    driver.add("types.tower.look_changes");
    driver.enter("types.tower.look_changes.0.fill", "#ffffff");
    QVERIFY(driver.level().types().find("tower").get(kType.lookChanges)[0].has(kLook.fill));
  }

  void aShapeIsSizedOverItsPicture() {
    const Driver driver(threeTowers());
    Driver::clickRow(driver.find("types"), "Tower");
    auto* shape = driver.find<editor::ShapeEditor>("shape_editor");
    const QPoint corner = shape->sizeHandle().toPoint();
    Driver::drag(shape, corner, {(corner.x() + shape->width() / 2) / 2, corner.y()});
    QCOMPARE(driver.value("types.tower.width"), "16");
    QCOMPARE(driver.value("types.tower.height"), "32");
    QCOMPARE(driver.document().undoStack().count(), 1);
  }
};

}  // namespace sandtable::test

QTEST_MAIN(sandtable::test::InspectorTest)
#include "inspector_test.moc"
