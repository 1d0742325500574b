#include "editor/panels/lab/background_task.h"

namespace sandtable::editor {

BackgroundTask::BackgroundTask() {
  QObject::connect(&poller_, &QTimer::timeout, &poller_, [this] { poll(); });
}

void BackgroundTask::start(Work work) {
  cancel();
  progress_ = std::make_shared<replay::Progress>();
  result_ = std::async(std::launch::async,
                       [work = std::move(work), progress = progress_] { return work(*progress); });
  poller_.start(50);
  changed();
}

void BackgroundTask::cancel() {
  if (progress_) progress_->cancel();
}

void BackgroundTask::poll() {
  if (result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    poller_.stop();
    try {
      result_.get()();
    } catch (const std::exception& error) {
      if (dynamic_cast<const replay::Cancelled*>(&error) == nullptr) failed(error.what());
    }
  }
  changed();
}

}  // namespace sandtable::editor
