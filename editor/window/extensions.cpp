#include "editor/window/extensions.h"

#include <QTimer>
#include <QUndoView>

#include "editor/panels/charts/charts_panel.h"
#include "editor/panels/design/modes_panel.h"
#include "editor/panels/design/palette.h"
#include "editor/panels/design/pools_panel.h"
#include "editor/panels/design/problems_panel.h"
#include "editor/panels/design/rules_panel.h"
#include "editor/panels/inspector/inspector.h"
#include "editor/panels/lab/lab_panel.h"
#include "editor/panels/map/map_panel.h"
#include "editor/panels/overview/groups_panel.h"
#include "editor/panels/overview/minimap.h"
#include "editor/panels/overview/outline_panel.h"
#include "editor/panels/rewind/summary_panel.h"
#include "editor/panels/sheet/stat_sheet.h"
#include "editor/panels/waves/wave_timeline.h"
#include "editor/theme/theme.h"
#include "editor/window/drafting_commands.h"
#include "editor/window/level_tab.h"
#include "editor/window/library_commands.h"
#include "editor/window/map_commands.h"
#include "editor/window/reuse_commands.h"
#include "editor/window/safeguards.h"

namespace sandtable::editor {
namespace {

constexpr auto kLeft = Qt::LeftDockWidgetArea;
constexpr auto kRight = Qt::RightDockWidgetArea;
constexpr auto kBottom = Qt::BottomDockWidgetArea;

template <class PanelType>
QWidget* make(OpenLevel& open) {
  return new PanelType(open);
}

QWidget* makeHistory(OpenLevel& open) {
  auto* history = new QUndoView(&open.document.undoStack());
  history->setEmptyLabel(QObject::tr("As opened"));
  history->setCleanIcon(themedIcon("save"));
  QTimer::singleShot(0, history, [history] { history->scrollTo(history->currentIndex()); });
  return history;
}

}  // namespace

std::vector<PanelEntry> panelEntries() {
  return {
      {"palette", "Palette", "unit", kLeft, make<Palette>, true, 200},
      {"map", "Map", "terrain", kLeft, make<MapPanel>, false, 480},
      {"inspector", "Inspector", "settings", kRight, make<Inspector>, true},
      {"outline", "Outline", "outline", kLeft, make<OutlinePanel>, false, 240},
      {"groups", "Groups", "group", kLeft, make<GroupsPanel>, false, 170},
      {"minimap", "Minimap", "minimap", kLeft, make<Minimap>, false, 170},
      {"history", "History", "history", kLeft, makeHistory, false, 190},
      {"pools", "Pools", "pool", kBottom, make<PoolsPanel>, false, 210},
      {"rules", "Rules", "rule", kBottom, make<RulesPanel>, false, 310},
      {"modes", "Modes", "mode", kBottom, make<ModesPanel>},
      {"charts", "Charts", "chart", kBottom, make<ChartsPanel>},
      {"summary", "Summary", "info", kBottom, make<SummaryPanel>},
      {"lab", "Lab", "flask", kBottom, make<LabPanel>},
      {"stats", "Stats", "table", kBottom, make<StatSheet>},
      {"waves", "Waves", "wave", kBottom, make<WaveTimeline>},
      {"problems", "Problems", "warning", kBottom, make<ProblemsPanel>, false, 170},
  };
}

void equip(LevelTab& tab) {
  OpenLevel& open = tab.open();
  safeguard(tab);
  addMapCommands(tab);
  tab.addActions(Menu::Edit, open.tools.editActions());
  tab.addCommand(Menu::Level, "Level &Settings", "world", {}, [&open] { open.reveal({}); });
  addDraftingCommands(tab);
  addReuseCommands(tab);
  addLibraryCommands(tab);
}

}  // namespace sandtable::editor
