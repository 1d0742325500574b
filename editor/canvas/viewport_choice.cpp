#include "editor/canvas/viewport_choice.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QOpenGLWidget>
#include <QSettings>
#include <algorithm>

namespace sandtable::editor {
namespace {

/// Empty where a QOpenGLWidget would crash.
QString openGlRenderer() {
  if (QGuiApplication::platformName() == "offscreen") return {};
  QOffscreenSurface surface;
  surface.create();
  QOpenGLContext context;
  if (!context.create() || !context.makeCurrent(&surface)) return {};
  return reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER));
}

bool hasHardwareOpenGl() {
#ifdef Q_OS_LINUX
  // Loading a software renderer only to learn its name would slow every start.
  if (std::ranges::none_of(std::array{"/dev/dri", "/dev/nvidiactl", "/dev/dxg"},
                           [](const char* device) { return QFileInfo::exists(device); }))
    return false;
#endif
  const QString renderer = openGlRenderer();
  return !renderer.isEmpty() &&
         std::ranges::none_of(
             std::array{"llvmpipe", "softpipe", "swrast", "software", "swiftshader"},
             [&](const char* name) { return renderer.contains(name, Qt::CaseInsensitive); });
}

}  // namespace

QWidget* makeViewport() {
  QString wish = qEnvironmentVariable("SANDTABLE_VIEWPORT");
  if (wish.isEmpty()) wish = QSettings().value(kViewportSetting).toString();
  if (wish == "raster" || !(wish == "opengl" ? !openGlRenderer().isEmpty() : hasHardwareOpenGl()))
    return new QWidget;
  auto* widget = new QOpenGLWidget;
  QSurfaceFormat format;
  format.setSamples(4);
  widget->setFormat(format);
  return widget;
}

}  // namespace sandtable::editor
