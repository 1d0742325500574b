// Plays each example for an hour of game time in the editor, and prints the heap in use as it goes.
// usage: xvfb-run memory_bench [EXAMPLE]...

#include <fmt/format.h>
#include <malloc.h>

#include <QApplication>
#include <QSettings>
#include <QTest>

#include "tests/driver/driver.h"

namespace sandtable::test {
namespace {

/// Small, so that it is full early and hides no other growth.
constexpr qulonglong kRewindBytes = 4 << 20;

double heapMegabytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

void playForAnHour(const QString& example) {
  constexpr sim::Tick kMinute = 60 * sim::Tick{kTicksPerSecond};
  const Driver driver(example);
  QSettings().setValue(editor::kKeyframeBudgetSetting, kRewindBytes);
  driver.clickAction("panel_charts");
  driver.clickAction("panel_minimap");
  driver.chooseFromMenu({"Play", "Heat Maps, Trails and Ghosts", "Trails"});
  editor::PlayController& play = driver.open().play;
  play.setAutopilot(true);
  play.setHeat(replay::HeatKind::Deaths);
  play.setSpeed(editor::PlayController::kFullSpeed);
  play.play();
  fmt::print("{:14}", example.toStdString());
  for (const int minutes : {10, 20, 30, 40, 50, 60}) {
    while (!play.frame() || play.frame()->tick < minutes * kMinute) {
      QTest::qWait(20);
      if (!play.problem().isEmpty()) throw std::runtime_error(play.problem().toStdString());
      if (play.frame() && play.frame()->outcome != sim::Outcome::None) play.send(sim::Restart());
    }
    fmt::print(" {:7.1f}", heapMegabytes());
  }
  fmt::print("\n");
}

}  // namespace
}  // namespace sandtable::test

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  QStringList examples = QApplication::arguments().mid(1);
  if (examples.isEmpty())
    examples = sandtable::editor::exampleOrder(sandtable::editor::FileAssets());
  fmt::print("MB in use after 10 to 60 minutes\n");
  for (const QString& example : examples) sandtable::test::playForAnHour(example);
}
