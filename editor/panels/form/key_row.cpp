#include "editor/panels/form/key_row.h"

#include <QBoxLayout>

#include "core/level/error.h"
#include "core/level/references.h"
#include "editor/document/convert.h"
#include "editor/panels/form/value_edit.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {

KeyRow::KeyRow(Subject& subject)
    : subject_(subject), edit_(new ValueEdit), problem_(plainLabel({}, "error")) {
  auto* label = new LineLabel(tr("Key"), &ThemeColours::faint);
  label->setToolTip(plainTip(tr("What formulas, files and the command line call it. References "
                                "and formulas follow when it changes."),
                             tr("Key")));
  tightColumn(this)->addLayout(labelledRow(label, edit_));
  layout()->addWidget(problem_);
  problem_->hide();
  edit_->setObjectName("key");
  edit_->setAccessibleName(label->text());
  edit_->commit = [this](const std::string& key) { return rename(key); };
  edit_->dropped = [this] { complain({}); };
}

void KeyRow::present(const Path& item) {
  const bool moved = std::exchange(item_, item) != item;
  edit_->present(qt(item.steps().back()), moved);
  if (moved) complain({});
}

bool KeyRow::rename(const std::string& key) {
  try {
    subject_.document().edit(tr("Rename"),
                             withRenamed(subject_.level(), item_, std::string(trimmed(key))));
    complain({});
    return true;
  } catch (const Error& error) {
    complain(error.what());
    return false;
  }
}

void KeyRow::complain(const QString& cause) {
  problem_->setText(cause);
  setShown(problem_, !cause.isEmpty());
}

}  // namespace sandtable::editor
