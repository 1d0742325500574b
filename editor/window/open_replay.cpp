#include "editor/window/open_replay.h"

#include "core/formats/asset_paths.h"
#include "core/level/error.h"
#include "core/replay/replay_file.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {

void openReplay(Workspace& workspace, const QString& file) {
  try {
    // The tab belongs to the replay's file, so that Save never replaces the level it came from.
    const std::string home = file.toStdString();
    replay::Replay recording = replay::loadReplay(workspace.table(), workspace.assets(), home);
    Level last = recording.level = rebased(recording.level, recording.levelFile, home);
    for (sim::StampedCommand& entry : recording.log) {
      if (auto* edit = std::get_if<sim::SetLevel>(&entry.command))
        last = edit->level = rebased(edit->level, recording.levelFile, home);
    }
    workspace.add({last, home}).open().play.watch(std::move(recording));
  } catch (const Error& error) {
    showFailure(&workspace, QObject::tr("The replay could not be opened"), error.what());
  }
}

}  // namespace sandtable::editor
