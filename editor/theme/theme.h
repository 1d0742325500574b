#pragma once

#include <QColor>
#include <QIcon>

namespace sandtable::editor {

enum class Theme : std::uint8_t { Dark, Light };

/// The colours of a theme, by what they are for.
struct ThemeColours {
  QColor frame;  ///< Bars, and the gaps between panels.
  QColor panel;
  QColor card;
  QColor field;
  QColor line;
  QColor hover;
  QColor text;
  QColor faint;  ///< Labels, units and hints.
  QColor disabled;
  QColor accent;
  QColor selected;
  QColor good;
  QColor warning;
  QColor error;
};

/// Styles the whole application. A widget may set its "role" property to "title", "heading",
/// "faint", "error", "card", "link" or "primary".
void applyTheme(Theme theme);
/// Those of the theme in use. Read them when painting, since the theme can change.
const ThemeColours& themeColours();

/// The bundled icon ":/icons/NAME.svg", sharp at any size and drawn in a colour of the theme.
QIcon themedIcon(const QString& name, QColor ThemeColours::* colour = &ThemeColours::text);

/// A tooltip that shows users' text as it is, wrapped, under an optional bold title.
QString plainTip(const QString& text, const QString& title = {});
/// Users' text for a menu, tab or button, where & would otherwise mark a shortcut.
QString plainCaption(QString text);

}  // namespace sandtable::editor
