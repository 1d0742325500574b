#include "editor/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <QStyle>
#include <array>

namespace sandtable::editor {
namespace {

const ThemeColours& coloursOf(Theme theme) {
  static const ThemeColours kDark{.frame = 0x16191f,
                                  .panel = 0x20242c,
                                  .card = 0x282d37,
                                  .field = 0x171a20,
                                  .line = 0x353b48,
                                  .hover = 0x323946,
                                  .text = 0xd8dee9,
                                  .faint = 0x98a2b3,
                                  .disabled = 0x596273,
                                  .accent = 0xf0b45a,
                                  .selected = 0x48412f,
                                  .good = 0x6fcf8f,
                                  .warning = 0xf2c94c,
                                  .error = 0xff7b72};
  static const ThemeColours kLight{.frame = 0xdfe2e7,
                                   .panel = 0xf4f5f7,
                                   .card = 0xe9ebef,
                                   .field = 0xffffff,
                                   .line = 0xc8cdd6,
                                   .hover = 0xd5d9e1,
                                   .text = 0x222831,
                                   .faint = 0x586273,
                                   .disabled = 0xa0a8b5,
                                   .accent = 0xa85f00,
                                   .selected = 0xf5dfb8,
                                   .good = 0x1c8043,
                                   .warning = 0x946b00,
                                   .error = 0xc42b24};
  return theme == Theme::Dark ? kDark : kLight;
}

QPalette paletteOf(const ThemeColours& colours) {
  QPalette palette(colours.card, colours.panel);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                          QPalette::ToolTipText, QPalette::HighlightedText}) {
    palette.setColor(role, colours.text);
    palette.setColor(QPalette::Disabled, role, colours.disabled);
  }
  palette.setColor(QPalette::Base, colours.field);
  palette.setColor(QPalette::AlternateBase, colours.panel);
  palette.setColor(QPalette::ToolTipBase, colours.card);
  palette.setColor(QPalette::PlaceholderText, colours.faint);
  palette.setColor(QPalette::Highlight, colours.selected);
  palette.setColor(QPalette::Link, colours.accent);
  palette.setColor(QPalette::Mid, colours.line);
  return palette;
}

QString styleSheetOf(const ThemeColours& colours) {
  QFile file(":/theme/theme.qss");
  QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
  const std::array<std::pair<const char*, QColor>, 12> tokens{{{"@frame", colours.frame},
                                                               {"@panel", colours.panel},
                                                               {"@card", colours.card},
                                                               {"@field", colours.field},
                                                               {"@line", colours.line},
                                                               {"@hover", colours.hover},
                                                               {"@text", colours.text},
                                                               {"@faint", colours.faint},
                                                               {"@disabled", colours.disabled},
                                                               {"@accent", colours.accent},
                                                               {"@selected", colours.selected},
                                                               {"@error", colours.error}}};
  for (const auto& [token, colour] : tokens) sheet.replace(token, colour.name());
  return sheet;
}

}  // namespace

void applyTheme(Theme theme) {
  if (qApp->styleSheet().isEmpty()) QApplication::setStyle("Fusion");
  QApplication::setPalette(paletteOf(coloursOf(theme)));
  qApp->setStyleSheet(styleSheetOf(coloursOf(theme)));
}

const ThemeColours& themeColours() {
  const bool dark = QGuiApplication::palette().color(QPalette::Window).lightness() < 128;
  return coloursOf(dark ? Theme::Dark : Theme::Light);
}

QString plainTip(const QString& text, const QString& title) {
  const QString heading = title.isEmpty() ? QString() : "<b>" + title.toHtmlEscaped() + "</b>";
  const QString gap = title.isEmpty() || text.isEmpty() ? "" : "<br>";
  return "<qt>" + heading + gap + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString plainCaption(QString text) { return text.replace('&', "&&").replace('\t', ' '); }

}  // namespace sandtable::editor
