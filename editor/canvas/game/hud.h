#pragma once

#include <QFont>
#include <QRectF>

#include "core/sim/frame.h"

class QPainter;

namespace sandtable::editor {

/// One HUD text in its place on the screen.
struct HudBox {
  Record item;
  QString text;
  QFont font;
  QRectF box;  ///< With its panel.
  Qt::Alignment alignment;

  [[nodiscard]] std::string_view control() const { return item.text(kHud.control); }
};

/// Places the frame's texts in `area` of the screen, scaled as a view of `viewSize` would be there,
/// but never too small to read.
std::vector<HudBox> layOutHud(const sim::Frame& frame, const QRectF& area, QSizeF viewSize);
/// A button under the pointer lights up.
void paintHud(QPainter& painter, const std::vector<HudBox>& boxes,
              std::optional<QPointF> pointer = {});

}  // namespace sandtable::editor
