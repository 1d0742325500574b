#include "editor/window/library_commands.h"

#include <QFileInfo>

#include "core/formats/native.h"
#include "core/level/edits.h"
#include "core/level/error.h"
#include "editor/document/convert.h"
#include "editor/document/file_assets.h"
#include "editor/panels/widgets.h"
#include "editor/window/level_tab.h"

namespace sandtable::editor {
namespace {

Level namingLibrary(const Document& document, const QString& file) {
  if (QFileInfo::exists(file) && QFileInfo(file) == QFileInfo(qt(document.file())))
    throw Error(file.toStdString(), "a level cannot be its own library");
  return withValue(document.level(), Path(kLevel.library), document.pathTo(file));
}

void useLibrary(Document& document, const QString& file) {
  const Level named = namingLibrary(document, file);
  const Library library = readLibrary(document.table(), document.assets(), named, document.file());
  // Choosing the same library again brings in what has changed there.
  const bool again = QFileInfo(file) == QFileInfo(qt(document.library().file));
  const Level own = again ? ownPart(document.table(), document.assets(), named, document.file(),
                                    document.library())
                          : named;
  document.setLibrary(library);
  document.edit(QObject::tr("Use Library"), withLibrary(own, document.file(), library));
}

void saveToLibrary(OpenLevel& open, const QString& file) {
  Document& document = open.document;
  const Level named = namingLibrary(document, file);
  Library library{file.toStdString(), {}};
  if (QFileInfo::exists(file))
    library = readLibrary(document.table(), document.assets(), named, document.file());
  library.level = libraryUpdatedFrom(named, document.file(), library, document.library());
  writeAtomically(file, writeNative(library.level));
  useLibrary(document, file);
  emit open.said(QObject::tr("Saved the types and weapons to %1").arg(file));
}

void askForLibrary(LevelTab& tab, FileUse use, const std::function<void(const QString&)>& then) {
  askForFile(&tab, use, QObject::tr("Library"), tab.document().folder(),
             QObject::tr("Sandtable levels (*.sandtable)"), [&tab, then](const QString& file) {
               try {
                 then(file);
               } catch (const Error& error) {
                 showFailure(&tab, QObject::tr("The library could not be used"), error.what());
               }
             });
}

}  // namespace

void addLibraryCommands(LevelTab& tab) {
  tab.addCommand(Menu::Level, QObject::tr("Use &Library…"), "link", {}, [&tab] {
    askForLibrary(tab, FileUse::Open,
                  [&tab](const QString& file) { useLibrary(tab.document(), file); });
  });
  tab.addCommand(Menu::Level, QObject::tr("Save &Types to Library"), "export", {}, [&tab] {
    const auto save = [&tab](const QString& file) { saveToLibrary(tab.open(), file); };
    const Document& document = tab.document();
    const std::string file =
        assetPath(document.file(), document.level().root().text(kLevel.library));
    file.empty() ? askForLibrary(tab, FileUse::Save, save) : save(qt(file));
  });
}

}  // namespace sandtable::editor
