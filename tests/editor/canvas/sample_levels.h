#pragma once

#include "core/level/edits.h"
#include "tests/support/levels.h"

namespace sandtable::test {

inline Level yard(std::string_view things = {}) {
  return levelFrom(
      R"("world": {"width": 640, "height": 480, "background": "#000000"},)"
      R"("teams": {"red": {"colour": "#ff0000"}},)"
      R"("weapons": {"gun": {"range": 100}},)"
      R"("types": {)"
      R"("box": {"weapons": ["gun"], "look": {"figure": "rectangle", "fill": "#00ff00"}},)"
      R"("plank": {"team": "red", "draw_order": 1,)"
      R"("look": {"figure": "rectangle", "width": 100, "height": 10, "team_tint": true}},)"
      R"("runner": {"speed": 60, "modes": {"go": {"move": {"kind": "forward"}}}}},)"
      R"("things": {)" +
      std::string(things) + "}");
}
inline Level twoBoxes() {
  return yard(R"("a": {"kind": "unit", "type": "box", "x": 100, "y": 100},)"
              R"("b": {"kind": "unit", "type": "box", "x": 300, "y": 200})");
}

/// Every figure, turned this way and that.
inline Level gallery() {
  Level level = levelFrom(
      R"("world": {"width": 640, "height": 480, "background": "#203040"},)"
      R"("teams": {"red": {"colour": "#ff8060"}},)"
      R"("types": {)"
      R"("shape": {"shape": "compound", "parts": [{"x": -8}, {"shape": "circle", "x": 8}]},)"
      R"("picture": {"team": "red", "look": {"figure": "picture", "team_tint": true,)"
      R"("picture": "builtin:sprites/tank.svg", "base": "builtin:sprites/tower-base.svg"}},)"
      R"("token": {"look": {"figure": "token", "outline": "#000000"}},)"
      R"("rectangle": {"look": {"figure": "rectangle", "width": 40, "height": 10, "fill": "#ff000080"}},)"
      R"("circle": {"look": {"figure": "circle", "fill": "#00ffff"}},)"
      R"("polygon": {"look": {"figure": "polygon", "points": [[15, 0], [-10, 10], [0, 0], [-10, -10]]}},)"
      R"("rock": {"look": {"figure": "rock", "outline": "#ff0000"}}})");
  std::vector<Record> units;
  for (int i = 0; i < 63; ++i) {
    const int row = i / 7;
    units.push_back(
        movedTo(Record(kUnit, "u" + std::to_string(i)), {50.0 + 80 * (i % 7), 40.0 + 50 * row})
            .with(kUnit.type, level.types()[i % 7].key())
            .with(kThing.heading, 40.0 * row));
  }
  return withThings(level, units);
}

inline Level overlappingUnits() {
  return yard(R"("a": {"kind": "unit", "type": "plank", "x": 110, "y": 110, "heading": 90},)"
              R"("b": {"kind": "unit", "type": "box", "x": 110, "y": 110},)"
              R"("c": {"kind": "unit", "type": "box", "x": 300, "y": 110,)"
              R"("overrides": {"look": {"figure": "circle", "fill": "#0000ff"}}})");
}

}  // namespace sandtable::test
