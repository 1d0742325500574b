#include "editor/canvas/render.h"

#include <cmath>

#include "app/command.h"
#include "core/level/error.h"
#include "editor/canvas/map/map_painter.h"
#include "editor/document/convert.h"
#include "editor/document/export.h"

namespace sandtable::app {
namespace {

constexpr Option kRenderAt{"at", "SECONDS",
                           "Play this long first, and draw that moment with its HUD."};
constexpr Option kRenderSeed{"seed", "N", "The seed for --at. The default is 1."};
constexpr Option kRenderAutopilot{"autopilot", "", "Let the level's autopilot play until --at."};
constexpr Option kRenderMapOnly{
    "map-only", "", "Draw only the tile and image layers, at 1:1 on a transparent background."};

QImage pictureFor(const Invocation& call) {
  const double seconds = call.real(kRenderAt, 0, 0, kLongestSeconds);
  const sim::Options options{
      .seed = call.whole(kRenderSeed, 1, 0, std::numeric_limits<std::uint64_t>::max()),
      .autopilot = call.has(kRenderAutopilot)};
  editor::Document document(call.table, call.assets, call.load(call.arguments[0]));
  try {
    if (call.has(kRenderMapOnly)) {
      editor::Pictures pictures;
      return editor::renderMap(document.level(), document.file(), pictures);
    }
    if (!call.has(kRenderAt)) return editor::renderPlaced(document);
    return editor::renderPlayed(document, std::llround(seconds * kTicksPerSecond), options);
  } catch (const Error& error) {
    throw Error(call.arguments[0], error.what());
  }
}

Exit render(const Invocation& call) {
  const QString out = editor::qt(call.arguments[1]);
  if (!out.endsWith(".png", Qt::CaseInsensitive))
    throw UsageError(call.arguments[1] + ": the picture's name must end in .png");
  if (call.has(kRenderAt) && call.has(kRenderMapOnly))
    throw UsageError("--at and --map-only cannot be used together");
  const QImage picture = pictureFor(call);
  if (picture.isNull()) throw Error(call.arguments[0], "there is nothing to draw");
  editor::exportPicture(picture, call.arguments[1]);
  return Exit::Success;
}

}  // namespace

Command renderCommand() {
  return {.name = "render",
          .arguments = "LEVEL OUT.png",
          .summary = "Draw a level, as placed or at a moment of play.",
          .options = {kRenderAt, kRenderSeed, kRenderAutopilot, kRenderMapOnly},
          .needs = Needs::Painting,
          .run = render};
}

}  // namespace sandtable::app
