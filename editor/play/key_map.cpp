#include "editor/play/key_map.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QSettings>
#include <QUrl>

#include "editor/document/convert.h"
#include "editor/document/file_assets.h"

namespace sandtable::editor {
namespace {

/// A run of keys with consecutive Linux scan codes. Only keys that type differ between layouts.
struct KeyRow {
  quint32 firstCode;
  std::string_view names;
};
constexpr std::array<KeyRow, 4> kKeyRows{
    {{2, "1234567890-="}, {16, "QWERTYUIOP[]"}, {30, "ASDFGHJKL;'`"}, {43, "\\ZXCVBNM,./"}}};
/// X11 and Wayland add this to the kernel's codes.
constexpr quint32 kScanCodeOffset = 8;

QString settingsKeyFor(const std::string& file) {
  return "keys/" + QUrl::toPercentEncoding(QFileInfo(qtPath(file)).absoluteFilePath());
}

}  // namespace

QString keyName(const QKeyEvent& event) {
  const QString platform = QGuiApplication::platformName();
  if (platform == "xcb" || platform.startsWith("wayland")) {
    for (const KeyRow& row : kKeyRows) {
      const quint32 place = event.nativeScanCode() - kScanCodeOffset - row.firstCode;
      if (place < row.names.size()) return qt(row.names.substr(place, 1));
    }
  }
  switch (event.key()) {
    case Qt::Key_Return: return "Enter";
    case Qt::Key_Control: return "Ctrl";
    case Qt::Key_Shift: return "Shift";
    case Qt::Key_Alt: return "Alt";
    case Qt::Key_Backtab: return "Tab";
    default: return QKeySequence(event.key()).toString(QKeySequence::PortableText);
  }
}

Rebindings savedRebindings(const std::string& file) {
  Rebindings rebindings;
  const QVariantMap saved = QSettings().value(settingsKeyFor(file)).toMap();
  for (auto it = saved.begin(); it != saved.end(); ++it) rebindings[it.key()] = it->toStringList();
  return rebindings;
}

void saveRebindings(const std::string& file, const Rebindings& rebindings) {
  QVariantMap saved;
  for (auto it = rebindings.begin(); it != rebindings.end(); ++it) saved[it.key()] = *it;
  QSettings().setValue(settingsKeyFor(file), saved);
}

QStringList keysOf(const Record& control, const Rebindings& rebindings) {
  return rebindings.value(qt(control.key()),
                          qt(control.text(kControl.keys)).split(' ', Qt::SkipEmptyParts));
}

Keys controlsFor(const Level& level, const Rebindings& rebindings, const QString& key) {
  Keys controls;
  for (const Record& control : level.list(kLevel.controls)) {
    if (keysOf(control, rebindings).contains(key, Qt::CaseInsensitive))
      controls.push_back(control.key());
  }
  return controls;
}

}  // namespace sandtable::editor
