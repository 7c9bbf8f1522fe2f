#pragma once

#include <QObject>
#include <functional>
#include <memory>
#include <thread>

namespace softsensor {

/// What background work leaves for the GUI thread to do.
using Finish = std::function<void()>;

/// Works something out in the background for a view, which wants only the answer to its latest question.
/// One piece of work runs at a time. Of those that come meanwhile, only the last runs.
class LatestTask : private QObject {
public:
    /// `work` must own all that it reads. `show` gets its value on the GUI thread, unless that is stale by then.
    template <typename Work, typename Show>
    void run(Work work, Show show) {
        start([work = std::move(work), show = std::move(show)]() -> Finish {
            return [value = std::make_shared<decltype(work())>(work()), show] { show(std::move(*value)); };
        });
    }

    /// Makes the work in hand stale.
    void drop();
    bool isBusy() const { return thread_.joinable(); }

private:
    void start(std::function<Finish()> work);
    void deliver(const Finish& finish);

    std::function<Finish()> next_;
    bool isStale_ = false;
    std::jthread thread_;
};

}  // namespace softsensor
