#include "editor/canvas/game/game_camera.h"

#include "editor/canvas/scene/level_scene.h"
#include "editor/document/convert.h"

namespace sandtable::editor {

QRectF GameCamera::view() const {
  const QRectF world = scene_.worldRect();
  QRectF view = startingView(scene_.shownLevel().world(), world.size());
  if (!centre_) return view;
  if (view.width() < world.width())
    view.moveLeft(std::clamp(centre_->x() - view.width() / 2, 0.0, world.width() - view.width()));
  if (view.height() < world.height())
    view.moveTop(std::clamp(centre_->y() - view.height() / 2, 0.0, world.height() - view.height()));
  return view;
}

bool GameCamera::scrolls() const {
  const QSizeF world = scene_.worldRect().size();
  return view().width() < world.width() || view().height() < world.height();
}

void GameCamera::scroll(Point by) { centre_ = view().center() + qt(by); }

void GameCamera::advance(Point way) {
  constexpr double kViewWidthsASecond = 0.9;
  constexpr double kLongestStep = 0.1;
  const double seconds = clock_.isValid() ? static_cast<double>(clock_.nsecsElapsed()) / 1e9 : 0;
  clock_.start();
  const sim::Frame* frame = scene_.live().frame();
  if (frame != nullptr && frame->followed) {
    centre_ = qt(scene_.live().placeOfUnitAt(*frame->followed));
  } else if (way != Point()) {
    scroll(way * (kViewWidthsASecond * view().width() * std::min(seconds, kLongestStep)));
  }
}

}  // namespace sandtable::editor
