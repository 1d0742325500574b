#include "editor/window/reuse_commands.h"

#include "core/level/edits.h"
#include "core/level/groups.h"
#include "editor/document/convert.h"
#include "editor/panels/overview/survey_overlay.h"
#include "editor/panels/sheet/stat_sheet.h"
#include "editor/tools/reuse.h"
#include "editor/tools/selected_things.h"
#include "editor/window/level_tab.h"

namespace sandtable::editor {

void addReuseCommands(LevelTab& tab) {
  OpenLevel& open = tab.open();
  CanvasView& view = open.view;
  const auto add = [&](Menu menu, const QString& text, const QString& icon,
                       const QKeySequence& keys, std::function<void()> run) {
    return tab.addCommand(menu, text, icon, keys, [&view, run = std::move(run)] {
      view.abortGesture();
      run();
    });
  };
  const auto paste = [&open](PasteAt where) {
    if (const Keys types = pasteThings(open.view, where); !types.empty())
      emit open.said(QObject::tr("These types came along: %1.").arg(qt(valueText(types))));
  };
  QList<QAction*> needThings;
  QList<QAction*> needInstance;

  tab.addActions(Menu::Edit, {});
  needThings << add(Menu::Edit, QObject::tr("Cu&t"), "cut", QKeySequence::Cut, [&view] {
    copySelected(view);
    view.document().edit(QObject::tr("Cut"), withThings(view.document().level(), {},
                                                        List(selectedThings(view.play())).keys()));
  });
  needThings << add(Menu::Edit, QObject::tr("&Copy"), "copy", QKeySequence::Copy,
                    [&view] { copySelected(view); });
  add(Menu::Edit, QObject::tr("&Paste"), "paste", QKeySequence::Paste,
      [paste] { paste(PasteAt::Pointer); });
  add(Menu::Edit, QObject::tr("Paste in P&lace"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_V,
      [paste] { paste(PasteAt::SamePlace); });
  needThings << add(Menu::Edit, QObject::tr("Select Si&milar"), "search",
                    Qt::CTRL | Qt::SHIFT | Qt::Key_A, [&view] { selectSimilar(view); });

  tab.addActions(Menu::Arrange, {});
  needThings << add(Menu::Arrange, QObject::tr("Save as &Group"), "group", Qt::CTRL | Qt::Key_K,
                    [&tab, &view] {
                      saveSelectedAsGroup(view);
                      emit tab.panelWanted("groups");
                    });
  needInstance << add(Menu::Arrange, QObject::tr("&Update Group"), "apply",
                      Qt::CTRL | Qt::SHIFT | Qt::Key_K, [&view] { updateGroupFromSelected(view); });
  needInstance << add(Menu::Arrange, QObject::tr("Select &Whole Instance"), {},
                      Qt::CTRL | Qt::Key_L, [&view] { selectWholeInstances(view); });
  needInstance << add(Menu::Arrange, QObject::tr("Detach from Group"), {}, {},
                      [&view] { detachSelected(view); });

  tab.addActions(Menu::Level, {});
  add(Menu::Level, QObject::tr("Import Stats…"), "import", {}, [&] { importStats(open, &tab); });
  add(Menu::Level, QObject::tr("Export Stats…"), "export", {}, [&] { exportStats(open, &tab); });

  tab.addActions(Menu::View, (new SurveyOverlay(view))->switches());

  const auto enable = [&open, needThings, needInstance] {
    const Selection& selection = open.document.selection();
    const Level& level = open.document.level();
    const bool grouped = !level.list(kLevel.groups).empty() &&
                         std::ranges::any_of(selection.things, [&](const std::string& id) {
                           return level.things().find(id).has(kThing.group);
                         });
    for (QAction* action : needThings)
      action->setEnabled(!selection.things.empty() || !selection.live.empty());
    for (QAction* action : needInstance) action->setEnabled(grouped);
  };
  QObject::connect(&open.document, &Document::selectionChanged, &view, enable);
  QObject::connect(&open.document, &Document::levelChanged, &view, enable);
  enable();
}

}  // namespace sandtable::editor
