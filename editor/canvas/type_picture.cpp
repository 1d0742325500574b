#include "editor/canvas/type_picture.h"

#include "editor/canvas/map/pictures.h"
#include "editor/canvas/painting.h"
#include "editor/canvas/sprites/wardrobe.h"

namespace sandtable::editor {

QPixmap typePicture(const Document& document, std::string_view type, int side, double pixelRatio) {
  Pictures pictures;
  Wardrobe wardrobe(pictures);
  wardrobe.noteEdit(document.file());
  QPixmap picture(QSize(side, side) * pixelRatio);
  picture.setDevicePixelRatio(pixelRatio);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  wardrobe.paintFitted(
      painter, wardrobe.costume(document.level().resolvedType(type), document.startValues()),
      grown(QRectF(0, 0, side, side), -1));
  return picture;
}

}  // namespace sandtable::editor
