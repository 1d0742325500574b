#pragma once

#include <QLatin1StringView>

class QWidget;

namespace sandtable::editor {

/// The preference: "opengl", "raster", or anything else for automatic. It acts on new canvases.
inline constexpr QLatin1StringView kViewportSetting{"canvas/viewport"};

/// An OpenGL widget where there is hardware for it, else a plain one. SANDTABLE_VIEWPORT and then
/// the preference override the choice, but never pick an OpenGL that is not there.
QWidget* makeViewport();

}  // namespace sandtable::editor
