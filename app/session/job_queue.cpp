#include "session/job_queue.h"

#include "session/text.h"

namespace softsensor {
namespace {

constexpr int kPollMilliseconds = 100;
constexpr qsizetype kMaxLinesPerPoll = 300;
constexpr double kSecondsBeforeEstimate = 1.5;

Result<Finish> runGuarded(const JobQueue::Work& work, const JobContext& context) {
    try {
        return work(context);
    } catch (const std::exception& exception) {
        return fail(std::string("the job stopped unexpectedly: ") + exception.what(), "Finished work is kept.");
    }
}

}  // namespace

JobQueue::JobQueue() {
    poll_.setInterval(kPollMilliseconds);
    connect(&poll_, &QTimer::timeout, this, [this] {
        collectNews();
        emit changed();
    });
}

void JobQueue::submit(const QString& title, Work work) {
    waiting_.emplace_back(jobs_.size(), std::move(work));
    jobs_.push_back({.title = title});
    emit submitted();
    startNext();
}

void JobQueue::cancelAll() {
    for (std::size_t index = 0; index < jobs_.size(); ++index) {
        cancel(index);
    }
}

void JobQueue::cancel(std::size_t index) {
    Job& job = jobs_.at(index);
    if (job.state == JobState::Running) {
        thread_.request_stop();
        job.state = JobState::Cancelling;
        emit changed();
    } else if (job.state == JobState::Waiting) {
        std::erase_if(waiting_, [index](const auto& entry) { return entry.first == index; });
        job.state = JobState::Cancelled;
        emit changed();
    }
}

void JobQueue::startNext() {
    if (!running_ && !waiting_.empty()) {
        auto next = std::move(waiting_.front());
        waiting_.pop_front();
        running_ = next.first;
        jobs_[next.first].state = JobState::Running;
        emit logged("== " + jobs_[next.first].title);
        mailbox_.progress = {};
        stageStart_.reset();
        clock_.start();
        poll_.start();
        thread_ = std::jthread([this, work = std::move(next.second)](std::stop_token stop) {
            QMetaObject::invokeMethod(
                this, [this, outcome = runGuarded(work, contextFor(std::move(stop)))] { conclude(outcome); },
                Qt::QueuedConnection);
        });
    }
    emit changed();
}

JobContext JobQueue::contextFor(std::stop_token stop) {
    return {.stop = std::move(stop),
            .onProgress =
                [this](const Progress& progress) {
                    const std::scoped_lock lock(mailbox_.mutex);
                    mailbox_.progress = progress;
                },
            .onLog =
                [this](std::string_view line) {
                    const std::scoped_lock lock(mailbox_.mutex);
                    if (mailbox_.lines.size() == kMaxLinesPerPoll) {
                        mailbox_.lines.removeFirst();
                        mailbox_.lines.first() = "[lines left out]";
                    }
                    mailbox_.lines.append(QString::fromUtf8(line.data(), std::ssize(line)));
                }};
}

void JobQueue::collectNews() {
    Job& job = jobs_[*running_];
    const double fractionBefore = job.progress.fraction.value_or(0);
    QStringList lines;
    {
        const std::scoped_lock lock(mailbox_.mutex);
        job.progress = mailbox_.progress;
        lines.swap(mailbox_.lines);
    }
    job.secondsSpent = static_cast<double>(clock_.elapsed()) / 1000;
    job.secondsLeft.reset();
    const std::optional<double> fraction = job.progress.fraction;
    if (!fraction) {
        stageStart_.reset();
    } else if (!stageStart_ || *fraction < fractionBefore) {
        stageStart_ = {job.secondsSpent, *fraction};
    } else if (const double seconds = job.secondsSpent - stageStart_->seconds;
               seconds > kSecondsBeforeEstimate && *fraction > stageStart_->fraction) {
        job.secondsLeft = seconds * (1 - *fraction) / (*fraction - stageStart_->fraction);
    }
    if (!lines.empty()) {
        emit logged(lines.join('\n'));
    }
}

void JobQueue::conclude(const Result<Finish>& outcome) {
    thread_.join();
    poll_.stop();
    collectNews();
    // It still counts as running, so whatever its finish submits waits for its turn.
    Job& job = jobs_[*running_];
    if (outcome) {
        job.state = JobState::Done;
        if (*outcome) {
            (*outcome)();
        }
    } else if (outcome.error().kind == ErrorKind::Cancelled) {
        job.state = JobState::Cancelled;
    } else {
        job.state = JobState::Failed;
        emit logged(qt(outcome.error()));
        emit failed(outcome.error());
    }
    running_.reset();
    startNext();
}

}  // namespace softsensor
