#include "editor/window/map_commands.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QDir>
#include <QFileDialog>
#include <QInputDialog>
#include <QPlainTextEdit>

#include "core/formats/import.h"
#include "core/level/error.h"
#include "editor/canvas/map/map_painter.h"
#include "editor/document/convert.h"
#include "editor/document/export.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {
namespace {

void showNotes(QWidget* parent, const QString& heading, const Keys& notes) {
  if (notes.empty()) return;
  auto* dialog = new QDialog(parent->window());
  dialog->setObjectName("notes");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Sandtable");
  QStringList lines;
  for (const std::string& note : notes) lines << "• " + qt(note);
  auto* list = new QPlainTextEdit(lines.join("\n\n"));
  list->setReadOnly(true);
  list->setTabChangesFocus(true);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  auto* column = new QVBoxLayout(dialog);
  column->addWidget(plainLabel(heading));
  column->addWidget(list);
  column->addWidget(buttons);
  buttons->setFocus();
  dialog->resize(620, 340);
  dialog->open();
}

QString shortName(const QString& file) { return QFileInfo(file).fileName(); }

void showImportNotes(QWidget* parent, const QString& file, const Keys& notes) {
  showNotes(parent, QObject::tr("%1 was imported, with these differences:").arg(shortName(file)),
            notes);
}

/// Calls `import` with the part of the file that the user picks, and shows any Error.
void withPartOf(QWidget* parent, const Assets& assets, const QString& file,
                const std::function<void(const std::string& part)>& import) {
  const auto guarded = [parent](const std::function<void()>& action) {
    try {
      action();
    } catch (const Error& error) {
      showFailure(parent, QObject::tr("The map could not be imported"), error.what());
    }
  };
  guarded([&] {
    QStringList parts;
    for (const std::string& part : partsOf(assets, file.toStdString())) parts << qt(part);
    if (parts.size() < 2) return import({});
    auto* dialog = new QInputDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(shortName(file));
    dialog->setLabelText(QObject::tr("Which level of the project?"));
    dialog->setOption(QInputDialog::UseListViewForComboBoxItems);
    dialog->setComboBoxItems(parts);
    dialog->setOkButtonText(QObject::tr("Import"));
    QObject::connect(
        dialog, &QInputDialog::textValueSelected, parent,
        [guarded, import](const QString& part) { guarded([&] { import(part.toStdString()); }); });
    dialog->open();
  });
}

QString sourceOf(const Document& document) {
  return qt(assetPath(document.file(), document.level().map().text(kMap.source)));
}

void importInto(LevelTab& tab, const QString& file, const std::string& part) {
  Document& document = tab.document();
  const LoadedLevel merged = importMapInto(document.table(), document.assets(), document.level(),
                                           document.file(), file.toStdString(), part);
  const bool changed = merged.level != document.level();
  if (changed) document.edit(QObject::tr("Import"), merged.level);
  emit tab.open().said((changed ? QObject::tr("Imported %1") : QObject::tr("%1 has nothing new"))
                           .arg(shortName(file)));
  if (changed) showImportNotes(&tab, file, merged.notes);
}

QString suggestedName(LevelTab& tab, const QString& suffix) {
  const QString folder = tab.document().folder();
  const QString stem =
      QDir(folder.isEmpty() ? QDir::homePath() : folder).filePath(tab.title().replace('/', '-'));
  // Never offer to write over the artist's map.
  return stem + (stem + suffix == sourceOf(tab.document()) ? "-export" : "") + suffix;
}

using Exporter = Keys (*)(const Level& level, const std::string& file, const std::string& target,
                          const Assets& assets);

void runExport(LevelTab& tab, Exporter exporter, const QString& target) {
  const Document& document = tab.document();
  try {
    const Keys notes =
        exporter(document.level(), document.file(), target.toStdString(), document.assets());
    emit tab.open().said(QObject::tr("Exported %1").arg(QDir::toNativeSeparators(target)));
    showNotes(&tab, QObject::tr("%1 was exported, with these differences:").arg(shortName(target)),
              notes);
  } catch (const Error& error) {
    showFailure(&tab, QObject::tr("The level could not be exported"), error.what());
  }
}

Keys exportMapPicture(const Level& level, const std::string& file, const std::string& target,
                      const Assets& /*assets*/) {
  Pictures pictures;
  exportPicture(renderMap(level, file, pictures), target);
  return {};
}

void askAndExportFolder(LevelTab& tab) {
  auto* dialog =
      new QFileDialog(tab.window(), QObject::tr("Name a New Folder for the Level and Its Assets"),
                      suggestedName(tab, "-playtest"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setLabelText(QFileDialog::FileName, QObject::tr("Folder &name:"));
  dialog->setLabelText(QFileDialog::Accept, QObject::tr("&Export"));
  QObject::connect(dialog, &QFileDialog::fileSelected, &tab,
                   [&tab](const QString& folder) { runExport(tab, exportFolder, folder); });
  dialog->open();
}

}  // namespace

void addMapCommands(LevelTab& tab) {
  Document& document = tab.document();
  tab.addActions(Menu::File, {});
  tab.addCommand(Menu::File, QObject::tr("&Import Map into Level…"), "import", {}, [&tab] {
    askForFile(&tab, FileUse::Open, QObject::tr("Import Map"), tab.document().folder(),
               QObject::tr("Tiled and LDtk maps (*.tmx *.tmj *.json *.ldtk)"),
               [&tab](const QString& file) {
                 withPartOf(&tab, tab.document().assets(), file,
                            [&tab, file](const std::string& part) { importInto(tab, file, part); });
               });
  });
  QAction* again = tab.addCommand(
      Menu::File, QObject::tr("Import A&gain"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_I, [&tab] {
        importInto(tab, sourceOf(tab.document()),
                   std::string(tab.document().level().map().text(kMap.sourceLevel)));
      });
  const auto enable = [again, &document] {
    again->setEnabled(document.level().map().has(kMap.source));
  };
  QObject::connect(&document, &Document::levelChanged, again, enable);
  enable();

  tab.addActions(Menu::File, {});
  const auto addExport = [&tab](const QString& text, const QString& icon, const QString& suffix,
                                const QString& filter, Exporter exporter) {
    tab.addCommand(Menu::File, text, icon, {}, [=, &tab] {
      askForFile(&tab, FileUse::Save, QObject::tr("Export"), suggestedName(tab, suffix), filter,
                 [&tab, exporter](const QString& file) { runExport(tab, exporter, file); });
    });
  };
  addExport(QObject::tr("Export as &TMX…"), "export", ".tmx", QObject::tr("Tiled maps (*.tmx)"),
            exportTiled);
  addExport(QObject::tr("Export as Tiled &JSON…"), {}, ".tmj",
            QObject::tr("Tiled JSON maps (*.tmj *.json)"), exportTiled);
  addExport(QObject::tr("Export Map as &PNG…"), {}, ".png", QObject::tr("PNG pictures (*.png)"),
            exportMapPicture);
  tab.addCommand(Menu::File, QObject::tr("Export for a Play-Test&er…"), {}, {},
                 [&tab] { askAndExportFolder(tab); });
}

void openForeignMap(Workspace& workspace, const QString& file) {
  withPartOf(&workspace, workspace.assets(), file, [&workspace, file](const std::string& part) {
    const LoadedLevel loaded =
        importMap(workspace.table(), workspace.assets(), file.toStdString(), part);
    showImportNotes(&workspace.add(loaded), file, loaded.notes);
  });
}

}  // namespace sandtable::editor
