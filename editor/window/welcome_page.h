#pragma once

#include <QWidget>

namespace sandtable::editor {

class Workspace;

/// New, Open, the recent files and pictures of the examples.
class WelcomePage : public QWidget {
 public:
  static constexpr auto kName = "welcome_page";

  explicit WelcomePage(Workspace& workspace);
};

}  // namespace sandtable::editor
