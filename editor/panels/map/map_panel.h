#pragma once

#include "core/level/drafting/ink.h"
#include "editor/panels/form/subject.h"
#include "editor/panels/panel.h"

class QCheckBox;
class QListWidget;
class QMenu;

namespace sandtable::editor {

class Easel;
class LayerList;
class MenuField;
class TileSheet;

/// The map's layers, and the terrains and tiles to paint them with.
class MapPanel : public Panel {
 public:
  explicit MapPanel(OpenLevel& openLevel);

 protected:
  void refresh() override;

 private:
  [[nodiscard]] QWidget* makeInvitation();
  [[nodiscard]] QWidget* makeTiles();
  [[nodiscard]] const Record& tileset() const;
  void followTilesets();
  void showBrushes();
  void showTerrain();
  void paintWith(const Ink& ink);
  void fillTilesetMenu(QMenu& menu);
  void fillTerrainMenu(QMenu& menu);
  void assignTerrain(const Level& from, const std::string& terrain);
  void markEdgeSet(bool marked);

  Subject subject_;
  Easel& easel_;
  std::string tileset_;
  Level shown_;
  std::vector<Ink> inks_;  ///< One for each of the brushes.
  LayerList* layers_;
  QListWidget* brushes_;
  MenuField* tilesets_;
  TileSheet* sheet_;
  MenuField* terrain_;
  QCheckBox* edgeSet_;
  QWidget* invitation_;
  QWidget* tiles_;
};

}  // namespace sandtable::editor
