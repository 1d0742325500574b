#include "editor/panels/rewind/breakpoint_menu.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QMenu>

#include "core/level/error.h"
#include "editor/document/convert.h"
#include "editor/panels/form/menu_field.h"
#include "editor/panels/form/number_text.h"

namespace sandtable::editor {
namespace {

using replay::Breakpoint;

void toggleBreakpoint(PlayController& play, const Breakpoint& breakpoint) {
  std::vector<Breakpoint> all = play.breakpoints();
  if (std::erase(all, breakpoint) == 0) all.push_back(breakpoint);
  play.setBreakpoints(std::move(all));
}

void askForCondition(PlayController& play, QWidget* parent) {
  auto* dialog = new QDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(QObject::tr("Breakpoint"));
  dialog->setMinimumWidth(420);
  auto* formula = new QLineEdit;
  const List& types = play.document().level().types();
  formula->setObjectName("condition");
  formula->setPlaceholderText(types.empty() ? "time > 30"
                                            : "types." + qt(types[0].key()) + ".live < 3");
  QLabel* problem = plainLabel({}, "error");
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  auto* column = new QVBoxLayout(dialog);
  for (QWidget* part : std::initializer_list<QWidget*>{
           plainLabel(QObject::tr("Pause when this becomes true:")), formula, problem, buttons})
    column->addWidget(part);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=, &play] {
    const Breakpoint point{Breakpoint::Kind::Formula,
                           withDecimalPoints(formula->text().toStdString())};
    try {
      if (splitRange(point.text)) throw Error("a condition cannot be a range");
      std::ignore = play.document().startValues().evaluate(point.text);
      if (std::ranges::count(play.breakpoints(), point) == 0) toggleBreakpoint(play, point);
      dialog->accept();
    } catch (const Error& error) {
      problem->setText(error.what());
    }
  });
  dialog->open();
}

}  // namespace

QString describeBreakpoint(const Level& level, const Breakpoint& breakpoint) {
  if (breakpoint.kind == Breakpoint::Kind::Formula) return qt(breakpoint.text);
  const bool rule = breakpoint.kind == Breakpoint::Kind::Rule;
  const Record& record = level.list(rule ? kLevel.rules : kLevel.pools).find(breakpoint.text);
  const QString name =
      record ? qt(record.name()) : QObject::tr("%1 (gone)").arg(qt(breakpoint.text));
  return (rule ? QObject::tr("rule %1 fires") : QObject::tr("pool %1 overflows")).arg(name);
}

void fillBreakpointMenu(QMenu& menu, PlayController& play, QWidget* parent) {
  const Level& level = play.document().level();
  const auto offer = [&](QMenu& holder, const QString& text, const Breakpoint& point) {
    addOption(holder, text, std::ranges::count(play.breakpoints(), point) > 0, [&play, point] {
      toggleBreakpoint(play, point);
    })->setObjectName("break_" + qt(point.text));
  };
  QMenu* rules = menu.addMenu(QObject::tr("Pause When a Rule Fires"));
  for (const Record& rule : level.list(kLevel.rules))
    offer(*rules, qt(rule.name()), {Breakpoint::Kind::Rule, rule.key()});
  QMenu* pools = menu.addMenu(QObject::tr("Pause When a Pool Overflows"));
  for (const Record& pool : level.list(kLevel.pools))
    offer(*pools, qt(pool.name()), {Breakpoint::Kind::Pool, pool.key()});
  for (QMenu* submenu : {rules, pools}) submenu->setEnabled(!submenu->isEmpty());
  menu.addAction(QObject::tr("Pause When a Formula Becomes True…"), parent,
                 [&play, parent] { askForCondition(play, parent); })
      ->setObjectName("break_on_formula");
  menu.addSeparator();
  for (const Breakpoint& point : play.breakpoints())
    offer(menu, QObject::tr("When %1").arg(describeBreakpoint(level, point)), point);
  if (!play.breakpoints().empty())
    menu.addAction(QObject::tr("Remove All"), &play, [&play] { play.setBreakpoints({}); });
}

}  // namespace sandtable::editor
