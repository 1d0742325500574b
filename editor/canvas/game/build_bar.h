#pragma once

#include <QRectF>

#include "editor/play/key_map.h"

class QPainter;

namespace sandtable::editor {

class LevelScene;

inline constexpr int kBuildBarHeight = 64;

/// One for each of a level's offers, in a row in the middle of the bar.
std::vector<QRectF> offerCards(const QRectF& bar, std::size_t offers);

struct BuildBarState {
  std::string_view chosen;  ///< The offer being placed.
  std::optional<QPointF> pointer;
  const Rebindings& keys;
};
/// Needs a scene in play, and a painter in screen pixels.
void paintBuildBar(QPainter& painter, const QRectF& bar, LevelScene& scene,
                   const BuildBarState& state);

}  // namespace sandtable::editor
