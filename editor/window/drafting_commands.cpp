#include "editor/window/drafting_commands.h"

#include <QActionGroup>
#include <QMenu>

#include "core/level/drafting/arrangements.h"
#include "core/level/drafting/map_edits.h"
#include "core/level/edits.h"
#include "editor/document/convert.h"
#include "editor/panels/map/map_dialogs.h"
#include "editor/panels/map/new_tiles.h"
#include "editor/theme/theme.h"
#include "editor/tools/layout/crowd_tools.h"
#include "editor/tools/layout/node_tool.h"
#include "editor/tools/layout/outline_tool.h"
#include "editor/tools/layout/ruler_tool.h"
#include "editor/tools/selected_things.h"
#include "editor/tools/tile_tool.h"
#include "editor/window/level_tab.h"

namespace sandtable::editor {
namespace {

void addDraftingTools(LevelTab& tab) {
  CanvasView& view = tab.open().view;
  ToolBox& tools = tab.open().tools;
  tools.add(std::make_unique<ScatterTool>(view, tools));
  tools.add(std::make_unique<FormationTool>(view, tools));
  for (const auto kind : {OutlineTool::Kind::Path, OutlineTool::Kind::Region})
    tools.add(std::make_unique<OutlineTool>(view, tools, kind));
  tools.add(std::make_unique<NodeTool>(view, tools));
  tools.add(std::make_unique<RulerTool>(view, tools));
  using enum TileTool::Kind;
  for (const auto kind : {Brush, Eraser, Line, Rectangle, Fill, Picker})
    tools.add(std::make_unique<TileTool>(view, tools, kind));
  // The Map panel covers the palette, which comes back for the next tool that takes a type.
  const auto showPanel = [&tab, &tools, covered = false]() mutable {
    if (dynamic_cast<TileTool*>(&tools.current()) != nullptr) {
      covered = true;
      emit tab.panelWanted("map");
    } else if (tools.current().takesType() && std::exchange(covered, false)) {
      emit tab.panelWanted("palette");
    }
  };
  QObject::connect(&tools, &ToolBox::toolChanged, &tab, showPanel);
}

void addTileCommands(LevelTab& tab) {
  const auto add = [&tab](const char* text, const char* icon, void (*run)(OpenLevel&)) {
    tab.addCommand(Menu::Level, QObject::tr(text), icon, {}, [&tab, run] {
      emit tab.panelWanted("map");
      run(tab.open());
    });
  };
  tab.addActions(Menu::Level, {});
  add("Add the Meadow Tileset", "terrain", addMeadow);
  add("Tileset from a Picture…", "tileset", askForTileset);
  add("New Tile Layer", "layer-tiles", addTileLayer);
  add("New Image Layer…", "layer-image", askForImageLayer);
  add("Resize Map…", "zoom-fit", askForMapSize);
  add("Generate Terrain and Resources…", "dice", askToGenerate);
  QObject::connect(&tab.document(), &Document::levelChanged, &tab, [&tab](const Level& before) {
    if (tilesetsOf(tab.document().level()).size() > tilesetsOf(before).size())
      emit tab.panelWanted("map");
  });
  acceptPictures(tab.open(), *tab.open().view.viewport());
}

/// Gets the selected things and their positions, and changes the things.
using Rearrangement = std::function<void(std::vector<Record>&, const Points&)>;

QAction* addRearrangement(LevelTab& tab, const char* text, const char* icon,
                          const QKeySequence& shortcut, const Rearrangement& change) {
  OpenLevel& open = tab.open();
  return tab.addCommand(Menu::Arrange, QObject::tr(text), icon, shortcut, [&open, text, change] {
    open.view.abortGesture();
    std::vector<Record> things = selectedThings(open.play);
    if (things.empty()) return;
    Points positions;
    std::ranges::transform(things, std::back_inserter(positions), positionOf);
    const std::vector<Record> before = things;
    change(things, positions);
    if (things != before)
      open.document.edit(QObject::tr(text), withThings(open.document.level(), std::move(things)));
  });
}

void addArrangeCommands(LevelTab& tab) {
  Document& document = tab.document();
  const auto enableFrom = [&document](std::size_t least, QAction* action) {
    const auto follow = [&document, least, action] {
      const Selection& selection = document.selection();
      action->setEnabled(selection.things.size() + selection.live.size() >= least);
    };
    QObject::connect(&document, &Document::selectionChanged, action, follow);
    follow();
  };
  const auto arrange = [&](const char* text, const char* icon, Arrangement arrangement) {
    const auto change = [&document, arrangement](std::vector<Record>& things, const Points& at) {
      const Points to = arranged(at, arrangement, MapGrid(document.level()).tile.x);
      for (std::size_t i = 0; i < things.size(); ++i) things[i] = movedTo(things[i], tidied(to[i]));
    };
    enableFrom(2, addRearrangement(tab, text, icon, {}, change));
  };
  const auto flip = [&](const char* text, const char* icon, Qt::Key key, int degrees) {
    const auto change = [&document, degrees](std::vector<Record>& things, const Points& at) {
      const Isometry mirror(middleOf(at), true, degrees);
      for (Record& thing : things) thing = imageOf(document.level(), thing, mirror);
    };
    enableFrom(1, addRearrangement(tab, text, icon, key, change));
  };
  tab.addActions(Menu::Arrange, {});
  arrange("Align Left", "align-left", Arrangement::Left);
  arrange("Align Centres", "align-center", Arrangement::Centre);
  arrange("Align Right", "align-right", Arrangement::Right);
  arrange("Align Top", "align-top", Arrangement::Top);
  arrange("Align Middles", "align-middle", Arrangement::Middle);
  arrange("Align Bottom", "align-bottom", Arrangement::Bottom);
  tab.addActions(Menu::Arrange, {});
  arrange("Distribute Across", "distribute-x", Arrangement::SpreadAcross);
  arrange("Distribute Down", "distribute-y", Arrangement::SpreadDown);
  arrange("Arrange in a Line", "line", Arrangement::Line);
  arrange("Arrange in a Grid", "arrange-grid", Arrangement::Grid);
  arrange("Arrange in a Ring", "arrange-ring", Arrangement::Ring);
  tab.addActions(Menu::Arrange, {});
  flip("Flip Across", "flip-x", Qt::Key_X, 0);
  flip("Flip Down", "flip-y", Qt::Key_Y, 180);
}

void addSymmetryMenu(LevelTab& tab) {
  Easel& easel = Easel::of(tab.open().view);
  auto* menu = new QMenu(QObject::tr("Symmetry"), &tab);
  menu->setIcon(themedIcon("symmetry"));
  auto* group = new QActionGroup(menu);
  for (std::size_t i = 0; i < kSymmetryKinds.size(); ++i) {
    QAction* action = makeAction(group, qt(kSymmetryKinds.at(i).label), {}, {}, [&easel, i] {
      easel.set(&Easel::Settings::symmetry, static_cast<SymmetryKind>(i));
    });
    action->setCheckable(true);
    action->setChecked(i == 0);
    menu->addAction(group->addAction(action));
  }
  QObject::connect(&easel, &Easel::changed, group, [&easel, group] {
    group->actions().at(static_cast<int>(easel.settings().symmetry))->setChecked(true);
  });
  tab.addActions(Menu::Arrange, {menu->menuAction()});
}

}  // namespace

void addDraftingCommands(LevelTab& tab) {
  addDraftingTools(tab);
  addTileCommands(tab);
  addArrangeCommands(tab);
  addSymmetryMenu(tab);
}

}  // namespace sandtable::editor
