#include "editor/panels/open_level.h"

namespace sandtable::editor {

OpenLevel::OpenLevel(const FieldTable& table, const Assets& assets, LoadedLevel loaded)
    : document(table, assets, std::move(loaded)) {}

std::string OpenLevel::selectedType() const {
  const Selection& selection = document.selection();
  if (!selection.things.empty()) {
    const Record& thing = document.level().things().find(selection.things.front());
    if (thing.is(kSpawner)) return std::string(thing.text(kSpawner.type));
    return thing.is(kUnit) ? std::string(thing.text(kUnit.type)) : std::string();
  }
  if (!selection.live.empty()) {
    const auto& frame = play.frame();
    if (!frame || frame->selected.empty()) return {};
    return frame->breeds->at(frame->selected.front().breed).key();
  }
  const Keys& steps = selection.record.steps();
  return steps.size() > 1 && steps[0] == kLevel.types.key ? steps[1] : std::string();
}

void OpenLevel::reveal(const Path& path) {
  Path page = path;
  for (; !page.steps().empty(); page = page.parent()) {
    const auto found = tryLocate(document.level(), page);
    if (found && found->isItem && found->field->keying != Keying::Position) break;
  }
  if (page.parent() == Path(kLevel.things)) {
    document.select({.things = {page.steps().back()}});
    view.reveal(document.selection().things);
  } else {
    document.select({.record = page});
  }
  emit revealed(path);
}

}  // namespace sandtable::editor
