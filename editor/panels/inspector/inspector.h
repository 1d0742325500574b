#pragma once

#include "editor/panels/form/subject.h"
#include "editor/panels/panel.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {

class Heading;
class KeyRow;
class LiveCard;
class RecordForm;

/// The fields of whatever is selected, or of the level when nothing is.
class Inspector : public Panel {
 public:
  explicit Inspector(OpenLevel& openLevel);

 private:
  struct WeaponBlock {
    QWidget* widget;
    Heading* heading;
    RecordForm* form;
    std::string key;
  };

  void refresh() override;
  QWidget* makeHeader();
  void addWeaponBlock();
  /// The record that the selection stands for.
  [[nodiscard]] Path page();
  void showHeader(const Record& record);
  void showWeapons(const Path& type);
  void showWanted();
  void noteVisit();
  void goBack();

  Subject subject_;
  Path page_;
  std::string liveType_;  ///< Stays when the unit dies, so that a drag goes on.
  std::vector<Selection> visited_;
  Level pictured_;
  std::string picturedType_;

  QToolButton* back_ = nullptr;
  QToolButton* more_ = nullptr;
  QToolButton* picture_ = nullptr;
  LineLabel* title_ = new LineLabel;
  LineLabel* subtitle_ = new LineLabel({}, &ThemeColours::faint);
  ScrollColumn* column_ = new ScrollColumn;
  LiveCard* live_;
  RecordForm* name_;
  KeyRow* key_;
  RecordForm* basics_;
  QWidget* arsenal_ = new QWidget;
  std::vector<WeaponBlock> weapons_;
  RecordForm* groups_;
  Heading* overridesHeading_;
  RecordForm* overrides_;
  Heading* contentsHeading_;
  RecordForm* contents_;
};

}  // namespace sandtable::editor
