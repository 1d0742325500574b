#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

#include "editor/theme/theme.h"

namespace sandtable::editor {
namespace {

class ThemedIconEngine final : public QIconEngine {
 public:
  ThemedIconEngine(QString name, QColor ThemeColours::* colour)
      : name_(std::move(name)), colour_(colour) {}

  [[nodiscard]] QIconEngine* clone() const override { return new ThemedIconEngine(name_, colour_); }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
    const int side = std::min(rect.width(), rect.height());
    QRect square(0, 0, side, side);
    square.moveCenter(rect.center());
    painter->drawPixmap(square,
                        pixmap(square.size() * painter->device()->devicePixelRatio(), mode, state));
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    const int side = std::min(size.width(), size.height());
    const ThemeColours& colours = themeColours();
    const QColor enabled = state == QIcon::On ? colours.accent : colours.*colour_;
    const QColor colour = mode == QIcon::Disabled ? colours.disabled : enabled;
    const QString key = QString("icon/%1/%2/%3").arg(name_, colour.name()).arg(side);
    QPixmap picture;
    if (side <= 0 || QPixmapCache::find(key, &picture)) return picture;
    picture = QPixmap(side, side);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    QSvgRenderer(":/icons/" + name_ + ".svg").render(&painter);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(picture.rect(), colour);
    painter.end();
    QPixmapCache::insert(key, picture);
    return picture;
  }

 private:
  QString name_;
  QColor ThemeColours::* colour_;
};

}  // namespace

QIcon themedIcon(const QString& name, QColor ThemeColours::* colour) {
  return QIcon(new ThemedIconEngine(name, colour));
}

}  // namespace sandtable::editor
