#pragma once

#include <QElapsedTimer>
#include <QRectF>
#include <optional>

#include "core/level/geometry.h"

namespace sandtable::editor {

class LevelScene;

/// The part of the world that the player sees: where the level starts it, round the unit that it
/// follows, or where the player has scrolled.
class GameCamera {
 public:
  explicit GameCamera(LevelScene& scene) : scene_(scene) {}

  [[nodiscard]] QRectF view() const;
  /// Whether the world is larger than the view.
  [[nodiscard]] bool scrolls() const;
  void reset() { centre_.reset(); }
  void scroll(Point by);
  /// Follows its unit if it has one, and else drifts along `way` for the time since the last call.
  void advance(Point way);

 private:
  LevelScene& scene_;
  std::optional<QPointF> centre_;
  QElapsedTimer clock_;
};

}  // namespace sandtable::editor
