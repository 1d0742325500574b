#include <QTabBar>
#include <QTest>

#include "core/formats/native.h"
#include "core/level/edits.h"
#include "editor/document/convert.h"
#include "editor/panels/design/presets.h"
#include "tests/driver/driver.h"
#include "tests/support/levels.h"

namespace sandtable::test {
namespace {

void addPreset(const Driver& driver, const QString& preset) {
  Driver::click(driver.find("new_type"));
  Driver::pick(preset);
}

QString selectedThing(const Driver& driver) {
  return "things." + editor::qt(driver.document().selection().things.at(0));
}

void showRulesPage(const Driver& driver, const QString& page) {
  Driver::clickRow(driver.find("dock_rules")->findChild<QTabBar*>(), page);
}

/// Adds a named item on the page of the Rules panel that is in front.
void addNamed(const Driver& driver, const QString& name) {
  Driver::click(driver.find("new_item"));
  driver.type(name + "\r");
}

void addEnding(const Driver& driver, const QString& name, const QString& condition) {
  addNamed(driver, name);
  const QString rule = "rules." + name.toLower();
  driver.choose(rule + ".when", "The condition becomes true");
  driver.enter(rule + ".if", condition);
  driver.add(rule + ".do", name);
}

sim::Outcome playedToTheEnd(const Driver& driver) {
  const editor::PlayController& play = driver.open().play;
  for (int faster = 0; faster < 5; ++faster) driver.press(Qt::CTRL | Qt::Key_Period);
  Driver::waitFor("an ending", [&] {
    return play.isStopped() || (play.frame() && play.frame()->outcome != sim::Outcome::None);
  });
  if (play.isStopped()) throw std::runtime_error(play.problem().toStdString());
  return play.frame()->outcome;
}

}  // namespace

class TutorialTest : public QObject {
  Q_OBJECT

 private slots:
  /// The steps of docs/tutorial.md. With SANDTABLE_PICTURES set to a folder, it takes the pictures.
  void buildsATowerDefence() {
    Driver driver;
    driver.chooseFromMenu({"File", "New"});
    driver.enter("label", "First Defence");

    driver.clickAction("tool_path");
    for (const Point node : Points{{48, 144}, {400, 144}, {400, 464}, {848, 464}})
      driver.clickWorld(node);
    driver.press(Qt::Key_Return);
    driver.enter(selectedThing(driver) + ".label", "Road");

    addPreset(driver, "Walker");
    driver.press(Qt::Key_N);
    Driver::click(driver.find("spawner-point"));
    driver.clickWorld({48, 144});
    const QString spawner = selectedThing(driver);
    driver.choose(spawner + ".path", "Road");
    driver.choose(spawner + ".schedule", "In waves");
    driver.add(spawner + ".waves");
    driver.enter(spawner + ".waves.0.count", "12");
    driver.picture("tutorial-spawner");

    addPreset(driver, "Base");
    driver.clickWorld({848, 464});

    driver.clickAction("panel_rules");
    showRulesPage(driver, "Variables");
    addNamed(driver, "Lives");
    driver.enter("vars.lives.start", "3");
    showRulesPage(driver, "HUD");
    Driver::click(driver.find("new_item"));
    driver.enter("hud.0.text", "Lives {lives}");
    QCOMPARE(driver.value("hud.0.x"), "12");

    Driver::clickRow(driver.find("types"), "Walker");
    driver.add("types.walker.on_touch");
    driver.choose("types.walker.on_touch.0.with", "Base");
    driver.add("types.walker.on_touch.0.do", "Add to a variable");
    driver.enter("types.walker.on_touch.0.do.0.value", "-1");
    driver.add("types.walker.on_touch.0.do", "Remove");

    showRulesPage(driver, "Rules");
    addEnding(driver, "Lose", "lives <= 0");
    addEnding(driver, "Win", "waves_left + types.walker.live == 0");
    driver.picture("tutorial-rules");
    driver.clickAction("panel_rules");
    driver.press(Qt::Key_F5);
    QCOMPARE(playedToTheEnd(driver), sim::Outcome::Lost);
    driver.press(Qt::Key_F8);
    for (int slower = 0; slower < 4; ++slower) driver.press(Qt::CTRL | Qt::Key_Comma);

    addPreset(driver, "Turret");
    for (const Point place : Points{{336, 208}, {464, 400}, {656, 400}}) driver.clickWorld(place);
    driver.press(Qt::Key_F5);
    driver.scrub("weapons.turret_gun.damage", 20);
    const editor::PlayController& play = driver.open().play;
    Driver::waitFor("the battle", [&] { return play.frame() && play.frame()->seconds > 7; });
    driver.picture("tutorial-play");
    QCOMPARE(playedToTheEnd(driver), sim::Outcome::Won);
    driver.press(Qt::Key_F8);
    QVERIFY(driver.open().problems.all().empty());

    const Level built = driver.level();
    const QString file = driver.scratch("defence.sandtable");
    driver.press(Qt::CTRL | Qt::Key_S);
    driver.giveFile(file);
    driver.restart();
    driver.press(Qt::CTRL | Qt::Key_O);
    driver.giveFile(file);
    QCOMPARE(driver.level(), built);
    driver.press(Qt::Key_F5);
    QCOMPARE(playedToTheEnd(driver), sim::Outcome::Won);
  }

  void everyPresetIsValidInAnyLevelAndTwiceOver() {
    const editor::FileAssets assets;
    const editor::Presets presets(table(), assets);
    QVERIFY(presets.entries().size() >= 10);
    for (const Level& start : {Level(), example("invaders")}) {
      Level all = start;
      for (const editor::Presets::Entry& preset : presets.entries()) {
        const Level once = presets.addedTo(start, preset.key);
        QVERIFY2(validate(once).empty(), preset.key.c_str());
        all = presets.addedTo(presets.addedTo(all, preset.key), preset.key);
      }
      QVERIFY(validate(all).empty());
      QVERIFY(all.types().find("hero").get(kType.weapons) !=
              all.types().find("hero_2").get(kType.weapons));
    }
  }

  void levelsShareALibrary() {
    const Driver driver("invaders");
    const QString library = driver.scratch("army.sandtable");
    const QString second = driver.scratch("second.sandtable");
    const auto loaded = [](const QString& file) {
      return loadLevel(table(), editor::FileAssets(), file.toStdString()).level;
    };
    driver.chooseFromMenu({"Level", "Save Types to Library"});
    driver.giveFile(library);
    driver.press(Qt::CTRL | Qt::Key_N);
    driver.chooseFromMenu({"Level", "Use Library"});
    driver.giveFile(library);
    Driver::clickRow(driver.find("types"), "Attacker");
    driver.enter("types.attacker.speed", "99");

    // The first level changes the library while the second still holds the older weapon.
    Driver::clickRow(driver.window().workspace().tabBar(), "Invaders •");
    Driver::clickRow(driver.find("types"), "Building");
    driver.enter("weapons.turret.damage", "7");
    driver.chooseFromMenu({"Level", "Save Types to Library"});
    Driver::clickRow(driver.window().workspace().tabBar(), "Untitled •");
    driver.press(Qt::CTRL | Qt::Key_S);
    driver.giveFile(second);

    const Level own = readNative(table(), editor::FileAssets().read(second.toStdString()));
    QCOMPARE(own.types().keys(), Keys{"attacker"});
    QCOMPARE(own.root().text(kLevel.library), std::string_view("army.sandtable"));
    QVERIFY(validate(loaded(second)).empty());
    QCOMPARE(valueText(locate(loaded(second), Path("weapons.turret.damage")).value), "7");
    QCOMPARE(valueText(locate(loaded(second), Path("types.attacker.speed")).value), "99");

    QVERIFY(QFile::remove(library));
    QVERIFY(loaded(second) == own);
    driver.press(Qt::CTRL | Qt::Key_S);
    QCOMPARE(readNative(table(), editor::FileAssets().read(second.toStdString())), driver.level());
  }

  void aRuleLoadsTheNextLevel() {
    const Driver driver(
        levelFrom(R"("rules": {"next": {"do": [{"kind": "load_level", "file": "invaders"}]}})"));
    driver.press(Qt::Key_F5);
    QTRY_COMPARE_WITH_TIMEOUT(driver.level(), example("invaders"), 30'000);
    QCOMPARE(driver.open().play.state(), editor::PlayState::Playing);
  }
};

}  // namespace sandtable::test

QTEST_MAIN(sandtable::test::TutorialTest)
#include "tutorial_test.moc"
