#include "editor/window/safeguards.h"

#include <QDir>
#include <QLocale>
#include <QPointer>
#include <QPushButton>

#include "core/formats/import.h"
#include "core/level/error.h"
#include "editor/document/convert.h"
#include "editor/document/file_watch.h"
#include "editor/document/recovery.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {
namespace {

using RecoveryFiles = std::shared_ptr<std::vector<RecoveryFile>>;

/// A later change to the file replaces the message about an earlier one.
using FileMessage = std::shared_ptr<QPointer<QMessageBox>>;

void dismiss(const FileMessage& message) {
  if (*message) (*message)->deleteLater();
}

QMessageBox* tellAboutFile(LevelTab& tab, const FileMessage& message, const QString& text,
                           const QString& detail) {
  dismiss(message);
  QMessageBox* box = *message = messageBox(&tab, text.arg(tab.title()), detail);
  QObject::connect(&tab, &QObject::destroyed, box, &QObject::deleteLater);
  return box;
}

void askAboutConflict(LevelTab& tab, FileWatch& watch, const FileMessage& message) {
  QMessageBox* box =
      tellAboutFile(tab, message, QObject::tr("“%1” was changed by another program"),
                    QObject::tr("You have unsaved changes too. If you reload, Undo brings them "
                                "back. If you keep them, saving replaces the other program's."));
  const QPushButton* reload = box->addButton(QObject::tr("&Reload"), QMessageBox::AcceptRole);
  box->setDefaultButton(box->addButton(QObject::tr("&Keep Mine"), QMessageBox::RejectRole));
  QObject::connect(reload, &QPushButton::clicked, &watch, &FileWatch::reload);
  box->open();
}

/// On top of the saved file if there is one, so that Undo leads back to it.
void restore(Workspace& workspace, const LoadedLevel& copy) {
  LevelTab* tab = workspace.tabFor(qt(copy.file));
  LoadedLevel saved = copy;
  try {
    if (tab == nullptr && !copy.file.empty() && !isForeignMap(copy.file))
      saved = loadLevel(workspace.table(), workspace.assets(), copy.file);
  } catch (const Error&) {
    saved = copy;
  }
  if (tab == nullptr) tab = &workspace.add(saved);
  workspace.setCurrentWidget(tab);
  Document& document = tab->document();
  document.edit(QObject::tr("Recover"), copy.level);
  if (!document.isModified()) document.undoStack().resetClean();
  document.findChild<Recovery*>()->flush();
}

void offerNext(Workspace& workspace, const RecoveryFiles& files) {
  if (files->empty()) return;
  const auto file = std::make_shared<RecoveryFile>(std::move(files->back()));
  files->pop_back();
  QMessageBox* box = nullptr;
  try {
    const LoadedLevel copy = file->read(workspace.table(), workspace.assets());
    const bool onDisk = !copy.file.empty() && !copy.file.starts_with(kBuiltinPrefix);
    const QString name =
        onDisk ? QDir::toNativeSeparators(qt(copy.file)) : qt(copy.level.root().name());
    box = messageBox(&workspace, QObject::tr("Recover unsaved work?"),
                     QObject::tr("Sandtable ended with unsaved changes to “%1”, last made %2. "
                                 "Recovering them does not change any file.")
                         .arg(name.isEmpty() ? QObject::tr("Untitled") : name,
                              QLocale().toString(file->written(), QLocale::ShortFormat)));
    box->setDefaultButton(box->addButton(QObject::tr("&Recover"), QMessageBox::AcceptRole));
    QObject::connect(box->defaultButton(), &QPushButton::clicked, &workspace,
                     [&workspace, file, copy] {
                       restore(workspace, copy);
                       if (workspace.current()->document().findChild<Recovery*>()->hasCopy())
                         file->remove();
                     });
  } catch (const Error& error) {
    box = messageBox(&workspace, QObject::tr("A recovery copy could not be read"), error.what());
  }
  QObject::connect(box->addButton(QObject::tr("&Discard"), QMessageBox::DestructiveRole),
                   &QPushButton::clicked, box, [file] { file->remove(); });
  box->addButton(QObject::tr("Ask &Later"), QMessageBox::RejectRole);
  QObject::connect(
      box, &QMessageBox::finished, &workspace, [&workspace, files] { offerNext(workspace, files); },
      Qt::QueuedConnection);
  box->open();
}

}  // namespace

void safeguard(LevelTab& tab) {
  OpenLevel& open = tab.open();
  const auto* recovery = new Recovery(open.document, RecoveryFile(recoveryFolder()));
  QObject::connect(recovery, &Recovery::failed, &tab, [&open](const QString& cause) {
    emit open.said(QObject::tr("No recovery copy could be written, so save often. %1").arg(cause));
  });

  auto* watch = new FileWatch(open.document);
  const auto message = std::make_shared<QPointer<QMessageBox>>();
  QObject::connect(watch, &FileWatch::conflicted, &tab,
                   [&tab, watch, message] { askAboutConflict(tab, *watch, message); });
  QObject::connect(watch, &FileWatch::unreadable, &tab, [&tab, message](const QString& cause) {
    tellAboutFile(tab, message, QObject::tr("The file of “%1” can no longer be read"),
                  cause + "\n\n" + QObject::tr("The level stays open as it was."))
        ->open();
  });
  QObject::connect(watch, &FileWatch::reloaded, &tab, [&open, message] {
    dismiss(message);
    emit open.said(QObject::tr("Reloaded, since another program changed the file"));
  });
  QObject::connect(watch, &FileWatch::sourceChanged, &tab, [&open] {
    emit open.said(QObject::tr("The imported map has changed; File > Import Again brings it in"));
  });
}

void offerRecovery(Workspace& workspace) {
  offerNext(workspace,
            std::make_shared<std::vector<RecoveryFile>>(RecoveryFile::abandoned(recoveryFolder())));
}

}  // namespace sandtable::editor
