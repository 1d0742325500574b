#pragma once

#include <fstream>

#include "core/analysis/sweep.h"

namespace sandtable::analysis {

/// A file that gets a line for each run as it finishes, so that an interrupted sweep resumes.
class Journal {
 public:
  /// Gives the sweep the runs that the file holds, or starts the file. Throws Error, and leaves the
  /// file alone, if it belongs to another sweep or is no journal.
  Journal(std::string file, Sweep& sweep);

  /// Throws Error.
  void append(std::size_t point, const Run& run);

 private:
  void write(const std::string& line);

  std::string file_;
  std::ofstream out_;
};

}  // namespace sandtable::analysis
