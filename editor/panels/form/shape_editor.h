#pragma once

#include <QWidget>

#include "editor/canvas/map/pictures.h"
#include "editor/canvas/sprites/wardrobe.h"
#include "editor/panels/form/subject.h"

namespace sandtable::editor {

/// A type's collision shape over its picture, with handles to size it and to move its parts.
class ShapeEditor : public QWidget {
 public:
  explicit ShapeEditor(Subject& subject);

  /// The path of a type, or of a placed unit's overrides.
  void present(const Path& type);
  /// Where the handle that sizes the shape, or its part, is drawn.
  [[nodiscard]] QPointF sizeHandle(std::size_t part = 0) const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  struct Piece {
    Path path;  ///< Of the record that has its width, height and radius.
    QRectF box;
    bool round;
  };
  struct Drag {
    Piece piece;
    bool sizing;
    QPointF from;
    Gesture gesture;
  };

  void fit();
  [[nodiscard]] QTransform toWidget() const;

  Subject& subject_;
  Pictures pictures_;
  Wardrobe wardrobe_{pictures_};
  Path path_;
  Record type_;
  Costume costume_;
  std::vector<Piece> pieces_;
  QSizeF extent_{1, 1};
  std::optional<Drag> drag_;
};

}  // namespace sandtable::editor
