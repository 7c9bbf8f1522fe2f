#pragma once

#include <QElapsedTimer>
#include <QStringList>
#include <QTimer>
#include <deque>
#include <mutex>

#include "base/job.h"
#include "base/named_enum.h"
#include "session/latest_task.h"

namespace softsensor {

enum class JobState { Waiting, Running, Cancelling, Done, Cancelled, Failed };

constexpr auto namesOf(JobState) {
    return std::array{"waiting", "running", "cancelling", "done", "cancelled", "failed"};
}

struct Job {
    QString title;
    JobState state = JobState::Waiting;
    Progress progress;
    double secondsSpent = 0;
    std::optional<double> secondsLeft;  // In this stage.
};

/// Runs the user's jobs off the GUI thread, in order and one at a time, since each may use every core.
class JobQueue : public QObject {
    Q_OBJECT

public:
    using Work = std::function<Result<Finish>(const JobContext&)>;

    JobQueue();

    void submit(const QString& title, Work work);
    /// The running job, and all that wait.
    void cancelAll();
    /// Does nothing to a job that has ended.
    void cancel(std::size_t index);

    /// All that were ever submitted, in order.
    const std::vector<Job>& jobs() const { return jobs_; }
    /// Null if there is none.
    const Job* running() const { return running_ ? &jobs_[*running_] : nullptr; }
    std::size_t waitingCount() const { return waiting_.size(); }
    bool isBusy() const { return running_ || !waiting_.empty(); }

signals:
    void submitted();
    /// However fast a job reports, these two come about ten times a second.
    void changed();
    void logged(const QString& lines);
    /// Never for a job that was cancelled.
    void failed(const softsensor::Error& error);

private:
    /// What a job's threads have said since the GUI thread last looked.
    struct Mailbox {
        std::mutex mutex;
        Progress progress;
        QStringList lines;
    };
    struct Milestone {
        double seconds = 0;
        double fraction = 0;
    };

    void startNext();
    JobContext contextFor(std::stop_token stop);
    void collectNews();
    void conclude(const Result<Finish>& outcome);

    std::vector<Job> jobs_;
    std::deque<std::pair<std::size_t, Work>> waiting_;
    std::optional<std::size_t> running_;
    std::optional<Milestone> stageStart_;
    QElapsedTimer clock_;
    QTimer poll_;
    Mailbox mailbox_;
    std::jthread thread_;  // Last, so that it is stopped and joined while the rest still stands.
};

}  // namespace softsensor
