#include "editor/canvas/game/hud.h"

#include "editor/canvas/painting.h"
#include "editor/document/convert.h"

namespace sandtable::editor {
namespace {

constexpr double kReadableHudScale = 0.75;

/// `third` is 0 at the start of the span, 1 in its middle and 2 at its end.
double anchoredStart(double start, double span, double size, int third, double offset) {
  return start + (span - size) * third / 2 + (third == 2 ? -offset : offset);
}

QSizeF paddingOf(const Record& item, const QFont& font) {
  const bool boxed = item.get(kHud.panel) || !item.text(kHud.control).empty();
  return boxed ? QSizeF(0.75, 0.4) * font.pixelSize() : QSizeF(0, 0);
}

std::vector<HudBox> hudAtScale(const sim::Frame& frame, const QRectF& area, double scale) {
  constexpr std::array<Qt::AlignmentFlag, 3> kAlignments{Qt::AlignLeft, Qt::AlignHCenter,
                                                         Qt::AlignRight};
  std::vector<HudBox> boxes;
  for (const sim::HudLine& line : frame.hud) {
    if (line.text.empty()) continue;
    const Record& item = frame.level.list(kLevel.hud)[line.item];
    const auto anchor = static_cast<int>(item.get(kHud.anchor));
    HudBox box{item,
               qt(line.text),
               canvasFont(item.get(kHud.size) * scale, QFont::DemiBold),
               {},
               kAlignments.at(anchor % 3) | Qt::AlignVCenter};
    const QSizeF size = QFontMetricsF(box.font).size(0, box.text) + 2 * paddingOf(item, box.font);
    box.box = {{anchoredStart(area.left(), area.width(), size.width(), anchor % 3,
                              item.get(kHud.x) * scale),
                anchoredStart(area.top(), area.height(), size.height(), anchor / 3,
                              item.get(kHud.y) * scale)},
               size};
    boxes.push_back(std::move(box));
  }
  return boxes;
}

bool anyOverlap(std::span<const HudBox> boxes) {
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const auto meets = [&](const HudBox& other) { return other.box.intersects(boxes[i].box); };
    if (std::ranges::any_of(boxes.first(i), meets)) return true;
  }
  return false;
}

}  // namespace

std::vector<HudBox> layOutHud(const sim::Frame& frame, const QRectF& area, QSizeF viewSize) {
  constexpr double kShrinkStep = 0.05;
  const double fitting =
      std::min(area.width() / viewSize.width(), area.height() / viewSize.height());
  // In a small view the text is kept large enough to read, as far as it has the room.
  for (int step = 0; kReadableHudScale - step * kShrinkStep > fitting; ++step) {
    std::vector<HudBox> boxes = hudAtScale(frame, area, kReadableHudScale - step * kShrinkStep);
    if (!anyOverlap(boxes)) return boxes;
  }
  return hudAtScale(frame, area, fitting);
}

void paintHud(QPainter& painter, const std::vector<HudBox>& boxes, std::optional<QPointF> pointer) {
  painter.setRenderHint(QPainter::Antialiasing);
  for (const HudBox& box : boxes) {
    const QColor colour = qt(box.item.get(kHud.colour).value_or(Colour{255, 255, 255}));
    const std::optional<Colour> panel = box.item.get(kHud.panel);
    const double corner = std::min(0.4 * box.font.pixelSize(), 12.0);
    if (panel) {
      painter.setPen(Qt::NoPen);
      painter.setBrush(qt(*panel));
      painter.drawRoundedRect(box.box, corner, corner);
    }
    if (!box.control().empty()) {
      const bool lit = pointer && box.box.contains(*pointer);
      painter.setPen(QPen(withAlpha(colour, lit ? 255 : 110), 1));
      painter.setBrush(withAlpha(colour, lit ? 45 : 0));
      painter.drawRoundedRect(box.box, corner, corner);
    }
    const QSizeF padding = paddingOf(box.item, box.font);
    const QRectF words = box.box.adjusted(padding.width(), 0, -padding.width(), 0);
    const int flags = box.alignment.toInt() | Qt::TextDontClip;
    painter.setFont(box.font);
    if (!panel) {
      painter.setPen(QColor(0, 0, 0, colour.alpha() * 2 / 3));
      painter.drawText(words.translated(1, 1), flags, box.text);
    }
    painter.setPen(colour);
    painter.drawText(words, flags, box.text);
  }
}

}  // namespace sandtable::editor
