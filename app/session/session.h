#pragma once

#include <QThreadPool>
#include <atomic>

#include "session/change_detector.h"
#include "session/job_queue.h"
#include "session/live_curves.h"
#include "workflow/study.h"

namespace softsensor {

enum class PageId { Start, Data, Explore, Train, Results, Digits, Hardware, Compare, Deploy, Report };

constexpr auto namesOf(PageId) {
    return std::array{"Start",  "Data",     "Explore", "Train",  "Results",
                      "Digits", "Hardware", "Compare", "Deploy", "Report"};
}

/// Where the user is in a project. Whatever is empty or gone follows the best, or else the first.
struct ViewState {
    PageId page = PageId::Start;
    std::optional<DatasetId> dataset;
    std::optional<ModelId> model;
    std::optional<int> fold;
    std::optional<BuildId> build;
    std::size_t target = 0;
    bool trainsAllDatasets = true;

    bool operator==(const ViewState&) const = default;
};

/// A message for the user that needs no answer.
struct Notice {
    QString text;
    bool isError = false;
    std::optional<std::filesystem::path> location;  // Of what was written.
    std::vector<std::string> notes;                 // Shown on request, if they are long.
};

/// All that the pages share: the open project, the selection, the plan in the forms, and the jobs.
/// It stores the selection and the plan in the project as they change.
class Session : public QObject {
    Q_OBJECT

public:
    using ProjectWork = std::function<Result<Finish>(Project&, const Toolbox&, const JobContext&)>;

    Session();
    ~Session() override;

    JobQueue& jobs() { return jobs_; }
    /// A job on the open project. However it ends, the contents are read again before its finish runs.
    void submit(const QString& title, ProjectWork work);
    /// For a job's threads, so that results show as they arrive.
    TrainObserver observer();

    /// For a job's thread: reads what the pages need. The finish makes it the open project.
    Result<Finish> adopt(Project project);
    void saveAs(const std::filesystem::path& path);

    /// Null before one is opened. Background work keeps these alive by copying the pointers.
    const std::shared_ptr<Project>& project() const { return project_; }
    const std::shared_ptr<const ProjectContents>& contents() const { return contents_; }

    const ViewState& view() const { return view_; }
    template <typename Field, typename Value>
    void select(Field ViewState::*field, const Value& value) {
        ViewState view = view_;
        view.*field = value;
        setView(view);
    }
    void selectModel(std::optional<ModelId> id);
    /// Of the model in view, which then stays selected.
    void selectFold(int fold);
    /// With its model and its fold.
    void selectBuild(BuildId id);
    void showPage(PageId page) { select(&ViewState::page, page); }

    /// What the selection stands for now. Each is null if there is none.
    const DatasetRecord* dataset() const;
    const ModelRecord* model() const;
    const FoldSummary* fold() const;
    std::optional<ModelId> modelId() const { return model() != nullptr ? std::optional(model()->id) : std::nullopt; }
    std::size_t target() const;

    const Grid& grid() const { return grid_; }
    const HardwarePlan& hardware() const { return hardware_; }
    /// The models that the form describes, or why it describes none.
    const Result<std::size_t>& gridSize() const { return gridSize_; }
    void editGrid(const Result<Grid>& typed);
    void editHardware(const HardwarePlan& hardware);
    /// Unlike an edit, this fills the forms anew.
    void replacePlan(const Grid& grid, const HardwarePlan& hardware);

    void notify(const Notice& notice) { emit noticed(notice); }
    void report(const Error& error);

signals:
    /// The project, its contents, the selection or the plan.
    void changed();
    void planReplaced();
    void lossArrived(const softsensor::LiveCurve& curve);
    void noticed(const softsensor::Notice& notice);

private:
    void setView(const ViewState& view);
    void setContents(std::shared_ptr<const ProjectContents> contents);
    void followJobs();
    void storeSoon();
    void storeNow();

    std::shared_ptr<Project> project_;
    std::shared_ptr<const ProjectContents> contents_ = std::make_shared<ProjectContents>();
    ViewState view_;
    Grid grid_;
    HardwarePlan hardware_;
    Result<std::size_t> gridSize_;

    // Finding it ranks every model, and each page asks many times.
    mutable ChangeDetector<std::shared_ptr<const ProjectContents>, DatasetId> ranked_;
    mutable const ModelRecord* defaultModel_ = nullptr;

    std::atomic<bool> isOutOfDate_ = false;
    LiveCurves curves_;
    QTimer followTimer_;
    QTimer storeTimer_;
    // The threads come last, so that they end while the rest still stands.
    QThreadPool writer_;
    LatestTask reader_;
    JobQueue jobs_;
};

}  // namespace softsensor
