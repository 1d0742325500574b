#include "editor/panels/inspector/live_card.h"

#include <QBoxLayout>
#include <cmath>

#include "editor/document/convert.h"

namespace sandtable::editor {
namespace {

QString tenths(double value) { return QString::number(std::round(value * 10) / 10, 'g', 10); }

}  // namespace

LiveCard::LiveCard() : health_(new Meter), cargo_(new Meter) {
  setProperty("role", "card");
  tightColumn(this, 4)->setContentsMargins(8, 8, 8, 8);
  health_->setObjectName("live_health");
  layout()->addWidget(health_);
  layout()->addWidget(cargo_);
  mode_ = addLine(tr("Mode"), "live_mode");
  target_ = addLine(tr("Target"), "live_target");
  moving_ = addLine(tr("Moving"), "live_moving");
  firing_ = addLine(tr("Firing"), "live_firing");
}

LineLabel* LiveCard::addLine(const QString& name, const char* key) {
  auto* value = new LineLabel;
  value->setObjectName(key);
  QBoxLayout* row = tightRow(nullptr, 6);
  row->addWidget(new LineLabel(name, &ThemeColours::faint), 1);
  row->addWidget(value, 3);
  static_cast<QBoxLayout*>(layout())->addLayout(row);
  return value;
}

void LiveCard::present(const sim::Frame& frame) {
  if (frame.selected.empty()) {
    health_->present(0, tr("No longer alive"), &ThemeColours::error);
    for (LineLabel* line : {mode_, target_, moving_, firing_}) line->setText({});
    return;
  }
  const sim::UnitReport& unit = frame.selected.front();
  const Record& type = frame.breeds->at(unit.breed);
  const double share = unit.maxHealth > 0 ? unit.health / unit.maxHealth : 1;
  health_->present(share, tr("Health %1 of %2").arg(tenths(unit.health), tenths(unit.maxHealth)),
                   share > 0.35 ? &ThemeColours::good : &ThemeColours::error);
  setShown(cargo_, unit.capacity > 0);
  if (unit.capacity > 0) {
    cargo_->present(unit.cargo / unit.capacity,
                    tr("Cargo %1 of %2").arg(tenths(unit.cargo), tenths(unit.capacity)),
                    &ThemeColours::accent);
  }
  const Record& mode = type.get(kType.modes).find(unit.mode);
  mode_->setText(mode ? qt(mode.name()) : tr("none"));
  QString target =
      unit.targetType.empty() ? tr("none") : qt(frame.level.types().find(unit.targetType).name());
  if (!unit.targetType.empty() && unit.targetPosition)
    target += tr(", %1 px away").arg(std::lround(lengthOf(*unit.targetPosition - unit.position)));
  target_->setText(target);
  const auto verdict = [](const std::string& whyNot) {
    return whyNot.empty() ? tr("yes") : tr("no: %1").arg(qt(whyNot));
  };
  moving_->setText(verdict(unit.whyNotMoving));
  firing_->setText(verdict(unit.whyNotFiring));
}

}  // namespace sandtable::editor
