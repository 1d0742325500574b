#include "editor/canvas/game/build_bar.h"

#include "editor/canvas/painting.h"
#include "editor/canvas/scene/level_scene.h"
#include "editor/document/convert.h"

namespace sandtable::editor {
namespace {

constexpr double kCardGap = 6;

QString offerName(const Record& offer, const Level& level) {
  const Record& type = level.types().find(offer.text(kOffer.type));
  return qt(offer.has(kOffer.label) || !type ? offer.name() : type.name());
}

void paintShortcut(QPainter& painter, const QRectF& card, const QStringList& keys) {
  if (keys.empty()) return;
  painter.setFont(canvasFont(10));
  const double width = std::max(15, painter.fontMetrics().horizontalAdvance(keys[0]) + 8);
  const QRectF cap(card.left() + 3, card.top() + 3, width, 15);
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(10, 13, 18, 220));
  painter.drawRoundedRect(cap, 3, 3);
  painter.setPen(QColor(200, 208, 222));
  painter.drawText(cap, Qt::AlignCenter, keys[0]);
}

}  // namespace

std::vector<QRectF> offerCards(const QRectF& bar, std::size_t offers) {
  const double pitch = std::min(176.0, (bar.width() - kCardGap) / static_cast<double>(offers));
  const double left =
      std::round(bar.center().x() - (pitch * static_cast<double>(offers) - kCardGap) / 2);
  std::vector<QRectF> cards;
  cards.reserve(offers);
  for (std::size_t i = 0; i < offers; ++i) {
    cards.emplace_back(left + pitch * static_cast<double>(i), bar.top() + kCardGap,
                       pitch - kCardGap, bar.height() - 2 * kCardGap);
  }
  return cards;
}

void paintBuildBar(QPainter& painter, const QRectF& bar, LevelScene& scene,
                   const BuildBarState& state) {
  const sim::Frame& frame = *scene.live().frame();
  const Level& level = frame.level;
  painter.fillRect(bar, QColor(20, 24, 32));
  const std::vector<QRectF> cards = offerCards(bar, frame.offers.size());
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const QRectF& card = cards[i];
    const Record& offer = level.list(kLevel.offers)[i];
    const bool available = frame.offers[i].available;
    const bool lit = available && state.pointer && card.contains(*state.pointer);
    painter.setOpacity(1);
    painter.setPen(offer.key() == state.chosen ? QPen(QColor(120, 220, 150), 2)
                                               : QPen(QColor(62, 71, 88), 1));
    painter.setBrush(lit ? QColor(52, 61, 78) : QColor(36, 43, 56));
    painter.drawRoundedRect(card, 6, 6);

    painter.setOpacity(available ? 1 : 0.4);
    const QRectF picture(card.topLeft(),
                         QSizeF(std::min(card.height(), card.width()), card.height()));
    scene.wardrobe().paintFitted(
        painter,
        scene.wardrobe().costume(level.resolvedType(offer.text(kOffer.type)),
                                 scene.live().values()),
        grown(picture, -7));
    const QRectF words = card.adjusted(picture.width(), 8, -4, -8);
    const auto write = [&](const QString& text, Qt::Alignment alignment, QColor colour) {
      painter.setPen(colour);
      painter.drawText(
          words, alignment.toInt() | Qt::TextSingleLine,
          QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, words.width()));
    };
    painter.setFont(canvasFont(13, QFont::DemiBold));
    write(offerName(offer, level), Qt::AlignTop, Qt::white);
    painter.setFont(canvasFont(12));
    const Record& currency = level.list(kLevel.vars).find(offer.text(kOffer.currency));
    write(QString("%1 %2").arg(qt(realText(std::ceil(frame.offers[i].cost))),
                               qt(currency.name()).toLower()),
          Qt::AlignBottom, QColor(255, 212, 110));
    if (const Record& control = level.list(kLevel.controls).find(offer.text(kOffer.control)))
      paintShortcut(painter, card, keysOf(control, state.keys));
  }
  painter.setOpacity(1);
}

}  // namespace sandtable::editor
