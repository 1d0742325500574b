#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

// For the tests under tests/app, which know where the program is.

namespace sandtable::test {

struct Finished {
  int exit = -1;  ///< -1 after a crash.
  QString out;
  QString errors;

  [[nodiscard]] QJsonObject json() const { return QJsonDocument::fromJson(out.toUtf8()).object(); }
};

/// Runs any program to its end, with no display.
inline Finished execute(const QString& program, const QStringList& arguments,
                        const QString& folder = {}) {
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
    environment.remove(name);
  QProcess process;
  process.setProcessEnvironment(environment);
  process.setWorkingDirectory(folder);
  process.start(program, arguments);
  const bool ended = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
  return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
          process.readAllStandardError()};
}

/// Runs sandtable. Double quotes in `line` keep words together.
inline Finished sandtable(const QString& line, const QString& folder = {}) {
  return execute(SANDTABLE_PROGRAM, QProcess::splitCommand(line), folder);
}

}  // namespace sandtable::test
