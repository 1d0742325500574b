#pragma once

#include <QAction>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>
#include <QWindow>

#include "editor/canvas/scene/level_scene.h"
#include "editor/document/convert.h"
#include "editor/document/file_assets.h"
#include "editor/tools/tool_box.h"
#include "tests/support/levels.h"

// A canvas on its own, and real mouse and key events for any canvas.

namespace sandtable::test {

/// Long enough for a loaded machine.
inline constexpr int kPatienceMs = 60'000;

template <class Condition>
[[nodiscard]] bool eventually(Condition condition) {
  return QTest::qWaitFor(condition, kPatienceMs);
}

/// Keeps a test's settings away from the user's.
class ScratchSettings {
 public:
  ScratchSettings() {
    QCoreApplication::setOrganizationName("Sandtable");
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder_.path());
  }

 private:
  QTemporaryDir folder_;
};

/// Works a canvas through its window, as a person would.
class Hands {
 public:
  explicit Hands(editor::CanvasView& view) : view_(view) {}

  [[nodiscard]] QWindow* window() const { return view_.window()->windowHandle(); }
  /// From the viewport to the window.
  [[nodiscard]] QPoint at(QPointF position) const {
    return view_.viewport()->mapTo(view_.window(), position.toPoint());
  }
  [[nodiscard]] QPoint at(Point world) const { return at(view_.viewportAt(world)); }

  void hover(auto place) const { QTest::mouseMove(window(), at(place)); }
  void click(auto place, Qt::KeyboardModifiers modifiers = {},
             Qt::MouseButton button = Qt::LeftButton) const {
    QTest::mouseClick(window(), button, modifiers, at(place));
  }
  /// Leaves the button down.
  void pull(Point from, Point to, Qt::MouseButton button = Qt::LeftButton) const {
    const QPoint end = at(to);
    QTest::mousePress(window(), button, {}, at(from));
    QTest::mouseMove(window(), (at(from) + end) / 2);
    QTest::mouseMove(window(), end);
  }
  void drag(Point from, Point to, Qt::MouseButton button = Qt::LeftButton) const {
    const QPoint end = at(to);
    pull(from, to, button);
    QTest::mouseRelease(window(), button, {}, end);
  }
  void tap(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
    QTest::keyClick(window(), key, modifiers);
  }
  void hold(Qt::Key key) const { QTest::keyPress(window(), key); }
  void letGo(Qt::Key key) const { QTest::keyRelease(window(), key); }

 private:
  editor::CanvasView& view_;
};

/// Shows the window and gives it the keys.
inline void raise(QWidget& window) {
  window.show();
  window.activateWindow();
  if (!QTest::qWaitForWindowActive(&window, kPatienceMs)) qFatal("the window never became active");
}

/// A level on a canvas with the standard tools, at 100% with the world in the middle.
struct Stage {
  explicit Stage(Level level, QSize size = {800, 600})
      : document(table(), assets, {.level = std::move(level), .file = {}}) {
    view.resize(size);
    raise(view);
    view.setZoom(1);
    view.centreOn(document.startValues().worldSize() * 0.5);
  }

  [[nodiscard]] const Record& thing(std::string_view id) const {
    return document.level().things().find(id);
  }
  [[nodiscard]] const Keys& selected() const { return document.selection().things; }
  [[nodiscard]] QColor colourAt(Point world) {
    return view.viewport()->grab().toImage().pixelColor(view.viewportAt(world).toPoint());
  }

  editor::FileAssets assets;
  editor::Document document;
  editor::PlayController play{document};
  editor::CanvasView view{play};
  editor::ToolBox tools{view};
  Hands hands{view};
};

/// Waits until the canvas shows a frame that meets the condition.
template <class Condition>
[[nodiscard]] bool eventuallyShown(editor::CanvasView& view, Condition condition) {
  return eventually([&] {
    const sim::Frame* frame = view.levelScene().live().frame();
    return frame != nullptr && condition(*frame);
  });
}

/// Oldest first.
inline std::vector<sim::Sprite> spritesOf(const sim::Frame& frame, std::string_view type) {
  std::vector<sim::Sprite> found;
  for (const sim::Sprite& sprite : frame.sprites) {
    if ((*frame.breeds)[sprite.breed].key() == type) found.push_back(sprite);
  }
  std::ranges::sort(found, {}, &sim::Sprite::id);
  return found;
}

inline double variableOf(const sim::Frame& frame, std::string_view key) {
  return frame.variables.at(frame.level.list(kLevel.vars).indexOf(key).value());
}

}  // namespace sandtable::test
