#pragma once

#include <QPixmap>

#include "editor/document/document.h"

namespace sandtable::editor {

/// The type as the canvas draws it, fitted into a transparent square of `side` logical pixels.
/// Paint it again when the level's types or teams change.
QPixmap typePicture(const Document& document, std::string_view type, int side, double pixelRatio);

}  // namespace sandtable::editor
