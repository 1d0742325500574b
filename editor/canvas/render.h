#pragma once

#include <QImage>

#include "core/sim/simulation.h"
#include "editor/document/document.h"

namespace sandtable::editor {

/// A larger world is drawn smaller.
inline constexpr int kLargestRenderSide = 4096;

/// The whole world as the editor shows it before play.
QImage renderPlaced(Document& document);
/// The whole world and the HUD after this many ticks without input. Throws Error if the level
/// cannot be played that far.
QImage renderPlayed(Document& document, sim::Tick ticks, const sim::Options& options);

}  // namespace sandtable::editor
