#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSignalSpy>

#include "editor/canvas/game/game_screen.h"
#include "editor/canvas/game/game_window.h"
#include "editor/play/sound_player.h"
#include "editor/theme/theme.h"
#include "tests/driver/driver.h"
#include "tests/support/stage.h"

/// Waits until the canvas shows a `frame` for which the condition holds.
#define SEE(canvas, condition)                                                                   \
  QVERIFY2(eventuallyShown(canvas,                                                               \
                           [&]([[maybe_unused]] const sim::Frame& frame) { return condition; }), \
           #condition)

namespace sandtable::test {

using editor::PlayController;

/// The game window, on its start screen.
struct Arcade {
  explicit Arcade(const std::string& level)
      : window(table(), assets, loadLevel(table(), assets, level)) {
    raise(window);
  }

  [[nodiscard]] editor::CanvasView& canvas() const { return window.canvas(); }
  [[nodiscard]] Hands hands() const { return Hands(canvas()); }
  [[nodiscard]] PlayController& play() const { return canvas().play(); }
  [[nodiscard]] editor::GameScreen& screen() const { return canvas().gameScreen(); }
  [[nodiscard]] const sim::Frame& frame() const { return *canvas().levelScene().live().frame(); }
  void press(const QString& button) const { Driver::click(window.findChild<QPushButton*>(button)); }
  [[nodiscard]] bool start() const {
    press("start");
    return eventually([&] {
      return play().frame() && canvas().levelScene().live().frame() == play().frame().get();
    });
  }
  [[nodiscard]] std::optional<editor::HudBox> hudSaying(const QString& words) const {
    for (const editor::HudBox& box : screen().hud()) {
      if (box.text.contains(words)) return box;
    }
    return {};
  }
  /// Saves NAME.png in the folder that SANDTABLE_PICTURES names, if it is set.
  void picture(const QString& name) {
    const QString folder = qEnvironmentVariable("SANDTABLE_PICTURES");
    if (!folder.isEmpty()) window.grab().save(folder + "/" + name + ".png");
  }

  editor::FileAssets assets;
  editor::GameWindow window;
};

/// Each game as a player has it, through its ending and into the next game.
class PlayingTest : public QObject {
  Q_OBJECT

  ScratchSettings settings_;

  static sim::Sprite one(const sim::Frame& frame, std::string_view type) {
    const std::vector<sim::Sprite> found = spritesOf(frame, type);
    return found.empty() ? sim::Sprite{.facingX = 0} : found[0];
  }
  static Point placeOf(const sim::Sprite& sprite) { return {sprite.x, sprite.y}; }

 private slots:
  void initTestCase() { editor::applyTheme(editor::Theme::Dark); }

  void spaceShooter() {
    Arcade game("space-shooter");
    SEE(game.canvas(), frame.tick > 20);
    game.picture("start-screen");
    QVERIFY(game.start());
    game.hands().hover(Point{160, 20});
    SEE(game.canvas(), one(frame, "player").facingY < -0.99F);

    const std::unique_ptr<QPointingDevice> glass(QTest::createTouchDevice());
    const auto touch = [&](Point at) {
      QTest::touchEvent(game.hands().window(), glass.get()).press(0, game.hands().at(at));
      QTest::touchEvent(game.hands().window(), glass.get()).release(0, game.hands().at(at));
    };
    touch({20, 120});
    SEE(game.canvas(), one(frame, "player").facingX < -0.99F);
    game.picture("space-shooter");

    game.play().setSpeed(PlayController::kFullSpeed);
    for (int level = 1;; ++level) {
      SEE(game.canvas(),
          frame.outcome != sim::Outcome::None && variableOf(frame, "level") == level);
      if (game.frame().outcome == sim::Outcome::Lost) break;
      QVERIFY(game.hudSaying("Victory"));
      touch({level % 2 == 0 ? 20.0 : 290.0, 30});
    }
    QVERIFY(game.hudSaying("Game Over"));
    game.picture("space-shooter-end");
    game.play().setSpeed(1);
    game.hands().click(Point{200, 200});
    SEE(game.canvas(), frame.outcome == sim::Outcome::None && variableOf(frame, "level") == 1);
  }

  void planetoids() {
    Arcade game("planetoids");
    QVERIFY(game.start());
    const QSignalSpy sounds(&game.canvas().sound(), &editor::SoundPlayer::sounded);
    const float facing = one(game.frame(), "ship").facingX;
    game.hands().hold(Qt::Key_Left);
    SEE(game.canvas(), std::abs(one(frame, "ship").facingX - facing) > 0.3F);
    game.hands().hold(Qt::Key_Space);
    SEE(game.canvas(), !spritesOf(frame, "laser").empty());
    QVERIFY(eventually([&] { return !sounds.empty(); }));
    game.play().setSpeed(4);
    SEE(game.canvas(), variableOf(frame, "score") > 0);
    game.picture("planetoids");
    game.hands().letGo(Qt::Key_Space);
    game.hands().letGo(Qt::Key_Left);
    game.hands().hold(Qt::Key_Up);
    game.play().setSpeed(PlayController::kFullSpeed);
    SEE(game.canvas(), frame.outcome == sim::Outcome::Lost);
    game.hands().letGo(Qt::Key_Up);
    game.picture("planetoids-end");
    game.play().setSpeed(1);
    game.hands().tap(Qt::Key_Return);
    SEE(game.canvas(), frame.outcome == sim::Outcome::None && variableOf(frame, "score") == 0);
  }

  void waveDefense() {
    Arcade game("wave-defense");
    QVERIFY(game.start());
    game.hands().hold(Qt::Key_D);
    SEE(game.canvas(), one(frame, "player").x != 400 && one(frame, "player").lookChanges != 0);
    game.hands().letGo(Qt::Key_D);
    SEE(game.canvas(), one(frame, "player").x == one(frame, "player").lastX);
    game.hands().tap(Qt::Key_Space);
    QVERIFY(eventually([&] {
      if (spritesOf(game.frame(), "laser").empty()) game.hands().tap(Qt::Key_Space);
      return game.canvas().levelScene().effects().count() > 0;
    }));
    game.picture("wave-defense");
    game.play().setSpeed(PlayController::kFullSpeed);
    SEE(game.canvas(), frame.outcome == sim::Outcome::Lost);
    game.picture("wave-defense-end");
    game.play().setSpeed(1);
    game.hands().click(game.hudSaying("Try again").value().box.center());
    SEE(game.canvas(), frame.outcome == sim::Outcome::None && variableOf(frame, "lives") == 3);
  }

  void harvest() {
    Arcade game("harvest");
    QVERIFY(game.start());
    game.hands().tap(Qt::Key_F7);
    QCOMPARE(game.play().state(), editor::PlayState::Paused);
    const editor::Selection& selection = game.canvas().document().selection();
    game.hands().click(Point{700, 700});
    SEE(game.canvas(), game.hudSaying("yard") || game.hudSaying("Yard"));
    game.hands().click(placeOf(one(game.frame(), "gold")));
    SEE(game.canvas(), game.hudSaying("Holds").has_value());
    game.hands().drag({330, 560}, {1350, 1160});
    QCOMPARE(selection.live.size(), 4U);
    game.hands().click(Point{1150, 620}, {}, Qt::RightButton);
    game.hands().tap(Qt::Key_F7);
    SEE(game.canvas(),
        std::ranges::all_of(spritesOf(frame, "harvester"), [](const sim::Sprite& unit) {
          return lengthOf(placeOf(unit) - Point{1150, 620}) < 170;
        }));
    game.picture("harvest");

    const QRectF start = game.screen().view();
    game.hands().hold(Qt::Key_Down);
    QVERIFY(eventually([&] { return game.screen().view().top() > start.top() + 20; }));
    game.hands().letGo(Qt::Key_Down);
    const Point middle = editor::pointOf(game.screen().view().center());
    game.hands().drag(middle, middle - Point{100, 0}, Qt::RightButton);
    QCOMPARE_LT(std::abs(game.screen().view().left() - start.left() - 100), 2);
    game.hands().hover(QPointF(2, game.screen().screenArea().center().y()));
    QVERIFY(eventually([&] { return game.screen().view().left() == 0; }));
    game.hands().hover(game.screen().screenArea().center());

    game.hands().tap(Qt::Key_R, Qt::ControlModifier);
    SEE(game.canvas(), game.screen().view() == start);
    game.play().setSpeed(8);
    SEE(game.canvas(), frame.offers[0].available);
    game.hands().click(game.screen().cards()[0].center());
    SEE(game.canvas(), game.hudSaying("Harvesters 5").has_value());
    game.play().setSpeed(PlayController::kFullSpeed);
    SEE(game.canvas(), frame.outcome == sim::Outcome::Won);
    game.picture("harvest-end");
    game.play().setSpeed(1);
    game.hands().click(game.hudSaying("Play again").value().box.center());
    SEE(game.canvas(), frame.outcome == sim::Outcome::None && game.hudSaying("Harvesters 4"));
  }

  void siege() {
    Arcade game("siege");
    const QSignalSpy music(&game.canvas().sound(), &editor::SoundPlayer::musicChanged);
    QVERIFY(game.start());
    QCOMPARE(music.last()[0].value<std::string>(), "builtin:sounds/music-battle.wav");
    game.hands().tap(Qt::Key_M, Qt::ControlModifier);
    QCOMPARE(music.last()[0].value<std::string>(), "");
    game.hands().tap(Qt::Key_M, Qt::ControlModifier);

    const auto siteIsFree = [&](Point at) {
      game.hands().hover(at);
      return eventuallyShown(game.canvas(),
                             [&](const sim::Frame& frame) {
                               return frame.site && lengthOf(frame.site->at - at) < 8;
                             }) &&
             game.frame().site->free;
    };
    game.hands().click(game.screen().cards()[0].center());
    QVERIFY(!siteIsFree({1136, 400}));
    game.hands().click(Point{1136, 400});
    QCOMPARE(game.screen().placing(), "gun");
    Point site{880, 400};
    while (!siteIsFree(site)) site.y -= 32;
    game.picture("siege-placing");
    game.hands().click(site);
    SEE(game.canvas(), placeOf(one(frame, "gun_tower")) == site);
    QCOMPARE(spritesOf(game.frame(), "gun_tower").size(), 1U);
    QCOMPARE(game.screen().placing(), "");
    game.hands().tap(Qt::Key_3);
    QCOMPARE(game.screen().placing(), "frost");
    game.hands().tap(Qt::Key_Escape);
    QCOMPARE(game.screen().placing(), "");
    QCOMPARE(game.play().state(), editor::PlayState::Playing);

    game.play().setSpeed(PlayController::kFullSpeed);
    SEE(game.canvas(), frame.outcome == sim::Outcome::Lost);
    game.picture("siege-end");
    game.play().setSpeed(1);
    game.hands().tap(Qt::Key_Return);
    SEE(game.canvas(),
        frame.outcome == sim::Outcome::None && spritesOf(frame, "gun_tower").empty());
  }

  void theStartScreenChoosesLevelSeedAndKeys() {
    {
      Arcade game("invaders");
      Driver::clickRow(game.window.findChild<QListWidget*>(), "Planetoids");
      auto* seed = game.window.findChild<QLineEdit*>("seed");
      seed->selectAll();
      QTest::keyClicks(seed, "42");
      QCoreApplication::processEvents();
      game.press("key_fire");
      game.hands().tap(Qt::Key_X);
      QVERIFY(game.start());
      QCOMPARE(game.play().seed(), 42U);
      QVERIFY(!game.play().autopilot());
      game.hands().tap(Qt::Key_Escape);
      QCOMPARE(game.play().state(), editor::PlayState::Paused);
      game.press("resume");
      QCOMPARE(game.play().state(), editor::PlayState::Playing);
    }
    Arcade later("planetoids");
    QVERIFY(later.start());
    later.hands().hold(Qt::Key_Space);
    SEE(later.canvas(), frame.tick > 40);
    QVERIFY(spritesOf(later.frame(), "laser").empty());
    later.hands().hold(Qt::Key_X);
    SEE(later.canvas(), !spritesOf(frame, "laser").empty());
    QSettings().clear();
  }

  void keysGoByTheirPlace() {
    // A French keyboard has Z where a US one has W, and a Russian one has no Latin letters.
    constexpr quint32 kPlaceOfW = 25;
    for (const int key : {int{Qt::Key_Z}, 0x426})
      QCOMPARE(editor::keyName(QKeyEvent(QEvent::KeyPress, key, {}, kPlaceOfW, 0, 0)), "W");
    QCOMPARE(editor::keyName(QKeyEvent(QEvent::KeyPress, Qt::Key_Left, {}, 113, 0, 0)), "Left");
  }

  void aRuleLeadsToTheNextLevel() {
    const QTemporaryDir folder;
    const auto write = [&](const std::string& name, const std::string& next) {
      editor::writeAtomically(
          folder.filePath(editor::qt(name) + ".sandtable"),
          R"({"sandtable": 1, "label": ")" + name +
              R"(", "controls": {"go": {"keys": "G"}},)"
              R"("rules": {"on": {"when": "pressed", "control": "go", "do": [{"kind": "load_level", "file": ")" +
              next + R"(.sandtable"}]}}})");
    };
    write("first", "second");
    write("second", "missing");
    Arcade game(folder.filePath("first.sandtable").toStdString());
    QVERIFY(game.start());
    game.hands().tap(Qt::Key_G);
    QVERIFY(eventually(
        [&] { return game.window.windowTitle().startsWith("second") && game.play().frame(); }));
    game.hands().tap(Qt::Key_G);
    const auto* problem = game.window.findChild<QLabel*>("problem");
    QVERIFY(eventually([&] { return problem->isVisible(); }));
    QVERIFY(problem->text().contains("missing.sandtable"));
  }

  void inTheEditorKeysGoToTheGameOrTheToolsButNeverBoth() {
    Driver driver("wave-defense");
    editor::CanvasView& canvas = driver.open().view;
    const QRectF before = canvas.visibleWorld();
    const auto standsStill = [](const sim::Frame& frame) {
      return one(frame, "player").x == one(frame, "player").lastX;
    };
    driver.press(Qt::Key_F5);
    QVERIFY(canvas.showsGame());
    driver.press(Qt::Key_T);
    QCOMPARE(driver.open().tools.current().info().key, "select");
    Hands(canvas).hold(Qt::Key_A);
    SEE(canvas, !standsStill(frame));
    driver.picture("editor-game-input");
    canvas.clearFocus();
    SEE(canvas, standsStill(frame));

    driver.clickWorld({400, 200});
    driver.press(Qt::Key_Escape);
    QVERIFY(!canvas.showsGame());
    driver.press(Qt::Key_T);
    QCOMPARE(driver.open().tools.current().info().key, "place");
    Hands(canvas).click(QPointF(canvas.inputStrip().center()));
    QVERIFY(canvas.showsGame());
    driver.press(Qt::Key_F8);
    QVERIFY(!canvas.showsGame());
    QVERIFY(canvas.visibleWorld().contains(before.center()));
    QVERIFY(!driver.document().isModified());
  }
};

}  // namespace sandtable::test

QTEST_MAIN(sandtable::test::PlayingTest)
#include "playing_test.moc"
