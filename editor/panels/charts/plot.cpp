#include "editor/panels/charts/plot.h"

#include <QMouseEvent>
#include <QPainter>
#include <cmath>

#include "core/analysis/report.h"
#include "editor/document/convert.h"
#include "editor/document/export.h"
#include "editor/theme/theme.h"

namespace sandtable::editor {
namespace {

using Style = PlotSeries::Style;

QString plotNumber(double value) { return qt(analysis::figureText(value)); }

QColor faded(QColor colour, int alpha) {
  colour.setAlpha(alpha);
  return colour;
}

/// The least span that holds the finite values it is given.
struct Extent : Span {
  Extent() : Span{HUGE_VAL, -HUGE_VAL} {}
  void include(double value) {
    if (!std::isfinite(value)) return;
    low = std::min(low, value);
    high = std::max(high, value);
  }
  [[nodiscard]] bool isEmpty() const { return low > high; }
  [[nodiscard]] double shareOf(double value) const {
    return high > low ? (value - low) / (high - low) : 0.5;
  }
  /// Room for a single value, too.
  void pad(double below, double above) {
    const double size = high > low ? high - low : std::max(1.0, std::abs(high)) * 10;
    low -= below * size;
    high += above * size;
  }
};

double pitchOf(const std::vector<double>& places) {
  const double pitch =
      std::abs(places.back() - places.front()) / std::max(1.0, places.size() - 1.0);
  return pitch > 0 ? pitch : 1;
}

/// A chart laid out in a rectangle.
class ChartLayout {
 public:
  ChartLayout(const Chart& chart, const QRectF& box, const QFontMetricsF& font, bool bare)
      : chart_(chart), box_(box), font_(font), bare_(bare) {
    measure();
    if (isEmpty()) return;
    const double line = font.height();
    area_ = bare ? box.adjusted(1, 2, -1, -1) : box.adjusted(0, line + 10, -16, -line - 6);
    if (bare) return;
    if (!chart.xTitle.isEmpty()) area_.setBottom(area_.bottom() - line);
    yTicks_ = axisTicks(y_, area_.height() / 36);
    double widest = font.horizontalAdvance("000");
    for (const double tick : yTicks_)
      widest = std::max(widest, font.horizontalAdvance(plotNumber(tick)));
    area_.setLeft(box.left() + widest + 14);
  }

  [[nodiscard]] bool isEmpty() const { return x_.isEmpty() || y_.isEmpty(); }
  [[nodiscard]] QPointF place(Point point) const {
    return {area_.left() + x_.shareOf(point.x) * area_.width(),
            area_.bottom() - y_.shareOf(point.y) * area_.height()};
  }
  [[nodiscard]] Point pointAt(QPointF place) const {
    return {x_.at((place.x() - area_.left()) / area_.width()),
            y_.at((area_.bottom() - place.y()) / area_.height())};
  }

  void paint(QPainter& painter, std::optional<QPointF> pointer) const {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(box_, bare_ ? colours_.field : colours_.panel);
    if (isEmpty()) {
      painter.setPen(colours_.faint);
      painter.drawText(box_.adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap,
                       chart_.placeholder);
      return;
    }
    if (!bare_) paintAxes(painter);
    if (chart_.grid) paintGrid(painter, *chart_.grid);
    for (const PlotSeries& series : chart_.series) paintSeries(painter, series);
    painter.setPen(QPen(colours_.text, 1, Qt::DashLine));
    if (chart_.markY)
      painter.drawLine(place({x_.low, *chart_.markY}), place({x_.high, *chart_.markY}));
    painter.setPen(QPen(colours_.accent, 1));
    if (chart_.markX)
      painter.drawLine(place({*chart_.markX, y_.low}), place({*chart_.markX, y_.high}));
    if (bare_) return;
    const bool inside = pointer && area_.contains(*pointer);
    paintLegend(painter, inside ? std::optional(pointAt(*pointer)) : std::nullopt);
  }

 private:
  void measure() {
    for (const PlotSeries& series : chart_.series) {
      const double half = series.style == Style::Bars ? series.barWidth / 2 : 0;
      for (const Point point : series.points) {
        x_.include(point.x - half);
        x_.include(point.x + half);
        y_.include(point.y);
      }
      for (const Span span : series.band) {
        y_.include(span.low);
        y_.include(span.high);
      }
    }
    if (const auto& grid = chart_.grid) {
      for (const double side : {-0.5, 0.5}) {
        for (const double x : grid->xs) x_.include(x + side * pitchOf(grid->xs));
        for (const double y : grid->ys) y_.include(y + side * pitchOf(grid->ys));
      }
      for (const double value : grid->values) heat_.include(value);
      return;
    }
    if (isEmpty()) return;
    if (chart_.markX) x_.include(*chart_.markX);
    if (chart_.markY) y_.include(*chart_.markY);
    if (chart_.fromZero) y_.include(0);
    y_.pad(y_.low == 0 ? 0 : 0.06, 0.06);
    const double margin = chart_.xIsTime ? 0 : 0.02;
    x_.pad(margin, x_.varies() ? margin : 0.1);
  }

  [[nodiscard]] QString xText(double x) const {
    return chart_.xIsTime ? clockText(x) : plotNumber(x);
  }

  void paintAxes(QPainter& painter) const {
    const double line = font_.height();
    painter.fillRect(area_, colours_.field);
    for (const double tick : yTicks_) {
      const double y = std::round(place({0, tick}).y());
      painter.fillRect(QRectF(area_.left(), y, area_.width(), 1), faded(colours_.line, 150));
      painter.setPen(colours_.faint);
      painter.drawText(QRectF(0, y - line / 2, area_.left() - 6, line), Qt::AlignRight,
                       plotNumber(tick));
    }
    for (const double tick : axisTicks(x_, area_.width() / 70, chart_.xIsTime)) {
      const double x = std::round(place({tick, 0}).x());
      painter.fillRect(QRectF(x, area_.top(), 1, area_.height()), faded(colours_.line, 90));
      painter.drawText(QRectF(x - 50, area_.bottom() + 3, 100, line), Qt::AlignHCenter,
                       xText(tick));
    }
    painter.drawText(QRectF(area_.left(), area_.bottom() + line + 3, area_.width(), line),
                     Qt::AlignHCenter,
                     font_.elidedText(chart_.xTitle, Qt::ElideMiddle, area_.width()));
  }

  void paintGrid(QPainter& painter, const PlotGrid& grid) const {
    const Point half{pitchOf(grid.xs) / 2, pitchOf(grid.ys) / 2};
    for (std::size_t i = 0; i < grid.values.size(); ++i) {
      if (!std::isfinite(grid.values[i])) continue;
      const Point centre{grid.xs[i / grid.ys.size()], grid.ys[i % grid.ys.size()]};
      const QRect cell =
          QRectF(place(centre - half), place(centre + half)).normalized().toAlignedRect();
      const double share = heat_.shareOf(grid.values[i]);
      painter.fillRect(cell, heatColour(share));
      const QString text = plotNumber(grid.values[i]);
      painter.setPen(share > 0.6 ? Qt::black : Qt::white);
      if (font_.horizontalAdvance(text) + 4 < cell.width() && font_.ascent() < cell.height())
        painter.drawText(cell, Qt::AlignCenter, text);
    }
  }

  void paintSeries(QPainter& painter, const PlotSeries& series) const {
    QPolygonF line;
    QPolygonF band;
    for (std::size_t i = 0; i < series.points.size(); ++i) {
      const Point point = series.points[i];
      if (std::isfinite(point.y)) line << place(point);
      if (i < series.band.size() && std::isfinite(series.band[i].mean())) {
        band.prepend(place({point.x, series.band[i].low}));
        band.append(place({point.x, series.band[i].high}));
      }
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(series.colour, series.style == Style::Bars ? 150 : 60));
    painter.drawPolygon(band);
    if (series.style == Style::Bars) {
      const double width = std::max(1.0, series.barWidth / (x_.high - x_.low) * area_.width() - 1);
      for (const QPointF top : line)
        painter.drawRect(QRectF(top.x() - width / 2, top.y(), width, place({0, 0}).y() - top.y()));
      return;
    }
    // Qt's fast path for lines ends at one device pixel; a long one drawn wider takes milliseconds.
    const bool dashed = series.style == Style::Dashed;
    const double width = line.size() > 150 || dashed ? 0 : 1.5;
    QPen pen(series.colour, width);
    if (dashed) pen.setDashPattern({4, 4});
    painter.setPen(pen);
    painter.drawPolyline(line);
    painter.setBrush(series.colour);
    for (const QPointF dot : series.style == Style::Dotted ? line : QPolygonF())
      painter.drawEllipse(dot, 2.5, 2.5);
  }

  void paintLegend(QPainter& painter, std::optional<Point> at) const {
    QRectF room(box_.left() + 6, box_.top() + 4, box_.width() - 12, font_.height());
    const auto write = [&](const QString& text, QColor colour) {
      const QString shown = font_.elidedText(text, Qt::ElideRight, room.width());
      painter.setPen(colour);
      painter.drawText(room, Qt::AlignLeft, shown);
      if (!shown.isEmpty()) room.setLeft(room.left() + font_.horizontalAdvance(shown) + 14);
    };
    write(chart_.yTitle, colours_.faint);
    if (chart_.grid) write(chart_.grid->name + gridReading(*chart_.grid, at), colours_.text);
    for (const PlotSeries& series : chart_.series) {
      if (series.name.isEmpty() || series.points.empty()) continue;
      const auto distance = [&](Point point) { return std::abs(point.x - at->x); };
      const Point near = at ? std::ranges::min(series.points, {}, distance) : Point();
      const QString reading = QObject::tr(": %1 at %2").arg(plotNumber(near.y), xText(near.x));
      write(series.name + (at ? reading : ""), series.colour);
      if (at && std::isfinite(near.y))
        painter.fillRect(QRectF(place(near) - QPointF(3, 3), QSizeF(6, 6)), series.colour);
    }
  }

  [[nodiscard]] QString gridReading(const PlotGrid& grid, std::optional<Point> at) const {
    if (!at) return QObject::tr(": %1 to %2").arg(plotNumber(heat_.low), plotNumber(heat_.high));
    const auto nearest = [](const std::vector<double>& places, double to) {
      return std::ranges::min_element(places, {}, [&](double x) { return std::abs(x - to); }) -
             places.begin();
    };
    return ": " +
           plotNumber(
               grid.values[nearest(grid.xs, at->x) * grid.ys.size() + nearest(grid.ys, at->y)]);
  }

  const Chart& chart_;
  const ThemeColours& colours_ = themeColours();
  QRectF box_;
  QFontMetricsF font_;
  bool bare_;
  QRectF area_;
  Extent x_;
  Extent y_;
  Extent heat_;
  std::vector<double> yTicks_;
};

}  // namespace

Plot::Plot() {
  setMouseTracking(true);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  setMinimumWidth(80);
}

void Plot::present(Chart chart) {
  chart_ = std::move(chart);
  update();
}

void Plot::savePng(const QString& file) const {
  constexpr QSize kSize(800, 450);
  QImage image(kSize * 2, QImage::Format_RGB32);
  image.setDevicePixelRatio(2);
  {
    QPainter painter(&image);
    painter.setFont(font());
    ChartLayout(chart_, QRectF({}, kSize), QFontMetricsF(painter.font(), &image), false)
        .paint(painter, {});
  }
  exportPicture(image, file.toStdString());
}

QPointF Plot::placeOf(Point point) const {
  return ChartLayout(chart_, rect(), QFontMetricsF(font()), bare_).place(point);
}

void Plot::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  ChartLayout(chart_, rect(), QFontMetricsF(font()), bare_).paint(painter, pointer_);
}

void Plot::mousePressEvent(QMouseEvent* event) { mouseMoveEvent(event); }

void Plot::mouseMoveEvent(QMouseEvent* event) {
  pointer_ = event->position();
  update();
  const ChartLayout layout(chart_, rect(), QFontMetricsF(font()), bare_);
  if (picked && event->buttons() == Qt::LeftButton && !layout.isEmpty())
    picked(layout.pointAt(*pointer_));
}

void Plot::leaveEvent(QEvent* /*event*/) {
  pointer_.reset();
  update();
}

QColor seriesColour(std::size_t index) {
  constexpr std::array<QRgb, 8> kColours{0x5aa9ff, 0xf0a04a, 0x6fcf8f, 0xf27ba6,
                                         0xb48cf2, 0x4fd1d9, 0xd9d05a, 0xff7b72};
  const QColor colour(kColours[index % kColours.size()]);
  return themeColours().panel.lightness() > 128 ? colour.darker(150) : colour;
}

QColor heatColour(double share) {
  // Lightness rises all the way, so that it reads in grey and to colour-blind eyes.
  constexpr std::array<QRgb, 5> kStops{0x2b1a66, 0x8a2a87, 0xdc4a5a, 0xf89540, 0xfbf08a};
  const double along = std::clamp(share, 0.0, 1.0) * (kStops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(along), kStops.size() - 2);
  const auto mix = [&](int (*channel)(QRgb)) {
    return qRound(std::lerp(channel(kStops[stop]), channel(kStops[stop + 1]),
                            along - static_cast<double>(stop)));
  };
  return {mix(qRed), mix(qGreen), mix(qBlue)};
}

QString clockText(double seconds, int decimals) {
  const double scale = std::pow(10, decimals);
  const double shown = std::floor(std::max(seconds, 0.0) * scale + 1e-6) / scale;
  return QString("%1:%2")
      .arg(static_cast<qint64>(shown / 60))
      .arg(std::fmod(shown, 60), decimals > 0 ? decimals + 3 : 2, 'f', decimals, '0');
}

std::vector<double> axisTicks(Span span, double wanted, bool time) {
  const double rough = (span.high - span.low) / std::max(wanted, 2.0);
  if (!(rough > 0) || !std::isfinite(rough)) return {};
  const double unit =
      time ? std::pow(60, std::clamp(std::floor(std::log(rough) / std::log(60)), 0.0, 9.0))
           : std::pow(10, std::floor(std::log10(rough)));
  double step = unit * 60;
  for (const double multiple : {30, 15, 10, 5, 2, 1}) {
    if (unit * multiple >= rough) step = unit * multiple;
  }
  std::vector<double> ticks;
  const double first = std::ceil(span.low / step);
  for (int i = 0; i < 100 && (first + i) * step <= span.high; ++i)
    ticks.push_back((first + i) * step);
  return ticks;
}

}  // namespace sandtable::editor
