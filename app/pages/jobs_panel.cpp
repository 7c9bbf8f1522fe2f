#include "pages/jobs_panel.h"

#include <QPlainTextEdit>
#include <QProgressBar>

#include "pages/table_view.h"
#include "pages/widgets.h"
#include "session/session.h"

namespace softsensor {
namespace {

QString clockText(double seconds) {
    const qint64 whole = qRound64(seconds);
    return QString("%1:%2").arg(whole / 60).arg(whole % 60, 2, 10, QChar('0'));
}

/// The latest first.
TextTable queueTable(const std::vector<Job>& jobs) {
    TextTable table{.headers = {{"Job"}, {"State"}, {"Time"}}};
    for (std::int64_t index = std::ssize(jobs) - 1; index >= 0; --index) {
        const Job& job = jobs[index];
        table.rows.push_back({.cells = {{job.title.toStdString()},
                                        {nameOf(job.state)},
                                        {clockText(job.secondsSpent).toStdString(), job.secondsSpent}},
                              .emphasis = job.state == JobState::Failed ? Emphasis::Problem : Emphasis::Normal,
                              .id = index});
    }
    return table;
}

class JobsPanel : public QFrame {
public:
    explicit JobsPanel(Session& session) : session_(session) {
        setRole(*this, "footer");
        stage_->setObjectName("jobStage");
        stage_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        progress_->setFixedWidth(200);
        progress_->setTextVisible(false);
        log_->setMaximumBlockCount(5000);
        log_->setLineWrapMode(QPlainTextEdit::WidgetWidth);
        details_->setFixedHeight(170);
        details_->hide();
        unfold_->setShortcut(QKeySequence("Ctrl+J"));
        setLayout(column({row({title_, {stage_, 1}, time_, progress_, cancel_, unfold_}, 10), details_}, 4));
        layout()->setContentsMargins(16, 5, 12, 5);
        connect(&jobs_, &JobQueue::changed, this, &JobsPanel::refresh);
        connect(&jobs_, &JobQueue::logged, log_, &QPlainTextEdit::appendPlainText);
        refresh();
    }

private:
    void refresh() {
        const Job* job = jobs_.running();
        for (QWidget* part : std::initializer_list<QWidget*>{time_, progress_, cancel_}) {
            part->setHidden(job == nullptr);
        }
        if (job != nullptr) {
            showRunning(*job);
        } else {
            title_->setText("Ready");
            stage_->setText(jobs_.jobs().empty()
                                ? QString()
                                : jobs_.jobs().back().title + ": " + qt(nameOf(jobs_.jobs().back().state)));
        }
        if (!details_->isHidden()) {
            queue_->setTable(queueTable(jobs_.jobs()));
            const JobState state = chosen_ ? jobs_.jobs().at(*chosen_).state : JobState::Done;
            setAvailable(*cancelChosen_, state == JobState::Waiting || state == JobState::Running
                                             ? ""
                                             : "Select a job that is running or waiting.");
        }
    }

    void showRunning(const Job& job) {
        constexpr int kSteps = 1000;
        const std::size_t waiting = jobs_.waitingCount();
        title_->setText(job.title);
        stage_->setText(job.state == JobState::Cancelling ? "Cancelling…" : qt(job.progress.stage));
        time_->setText(clockText(job.secondsSpent) +
                       (job.secondsLeft ? ", about " + clockText(*job.secondsLeft) + " left" : "") +
                       (waiting > 0 ? QString(", %1 more waiting").arg(waiting) : ""));
        progress_->setRange(0, job.progress.fraction > 0 ? kSteps : 0);
        progress_->setValue(qRound(job.progress.fraction.value_or(0) * kSteps));
        cancel_->setText(waiting > 0 ? "Cancel all" : "Cancel");
    }

    void toggleDetails() {
        details_->setHidden(!details_->isHidden());
        refresh();
    }

    Session& session_;
    JobQueue& jobs_ = session_.jobs();
    std::optional<std::size_t> chosen_;
    QLabel* title_ = label();
    QLabel* stage_ = label({}, "muted");
    QLabel* time_ = label({}, "muted");
    QProgressBar* progress_ = new QProgressBar;
    QPushButton* cancel_ = button(
        "cancelJobs", "Cancel", "Finished work is kept.", [this] { jobs_.cancelAll(); }, "link");
    QPushButton* unfold_ = button(
        "showJobs", "Jobs and log", "Ctrl+J", [this] { toggleDetails(); }, "link");
    QPushButton* cancelChosen_ = button(
        "cancelChosenJob", "Cancel the selected job", {}, [this] { jobs_.cancel(*chosen_); }, "link");
    TableView* queue_ = new TableView(session_, "jobQueue", [this](std::int64_t index) {
        chosen_ = index;
        QTimer::singleShot(0, this, &JobsPanel::refresh);
    });
    QPlainTextEdit* log_ = codeView("jobLog");
    QFrame* details_ = panel(row({{column({queue_, row({cancelChosen_, Part::gap()})}, 0), 2}, {log_, 3}}));
};

}  // namespace

QWidget* makeJobsPanel(Session& session) {
    return new JobsPanel(session);
}

}  // namespace softsensor
