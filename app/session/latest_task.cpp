#include "session/latest_task.h"

#include <utility>

namespace softsensor {

void LatestTask::drop() {
    isStale_ = true;
    next_ = {};
}

void LatestTask::start(std::function<Finish()> work) {
    isStale_ = isBusy();
    if (isBusy()) {
        next_ = std::move(work);
        return;
    }
    thread_ = std::jthread([this, work = std::move(work)] {
        QMetaObject::invokeMethod(
            this, [this, finish = work()] { deliver(finish); }, Qt::QueuedConnection);
    });
}

void LatestTask::deliver(const Finish& finish) {
    thread_.join();
    if (next_) {
        start(std::exchange(next_, {}));
    } else if (!isStale_) {
        finish();
    }
}

}  // namespace softsensor
