#include <QCheckBox>
#include <QMenu>
#include <QScrollArea>
#include <QSplitter>

#include "pages/cluster_dialog.h"
#include "pages/dialogs.h"
#include "pages/figure_views.h"
#include "pages/forecast_label.h"
#include "pages/grid_form.h"
#include "pages/page.h"
#include "pages/table_view.h"
#include "report/wording.h"
#include "workflow/estimating.h"

namespace softsensor {
namespace {

class TrainPage : public Page {
public:
    explicit TrainPage(Session& session) : Page(session, Needs::Data) {
        count_->setObjectName("gridSize");
        QFrame* settings = card(column({row({label("Models to train", "heading"), Part::gap(), presetButton()}),
                                        {scrolling(makeGridForm(session)), 1},
                                        forecast_,
                                        allDatasets_,
                                        count_,
                                        row({{train_, 1}, cluster_})}));
        settings->setFixedWidth(350);
        hint_->setAlignment(Qt::AlignCenter);
        QFrame* curve = card(column({loss_, hint_}));
        QFrame* table = card(column({row({label("Models so far", "heading"), target_, Part::gap(),
                                          button(
                                              "importModel", "Import a trained model…",
                                              "Adds an ONNX or QONNX file, and scores it on this data set.",
                                              [this] { askToImportModel(this, session_); }, "link")}),
                                     models_},
                                    2));
        setContent(row({settings, {splitter("train", Qt::Vertical, {curve, 3}, {table, 2}), 1}}, kCardSpacing));
        connect(&session, &Session::lossArrived, this, &TrainPage::showLiveCurve);
        connect(&session.jobs(), &JobQueue::changed, this, [this] {
            if (isLive_ && !session_.jobs().isBusy()) {
                isLive_ = false;
                showStoredCurve();
            }
        });
    }

private:
    QPushButton* presetButton() {
        auto* menu = new QMenu(this);
        menu->addAction("Quick start: one small network", this,
                        [this] { session_.replacePlan({}, session_.hardware()); });
        menu->addAction("The paper's grid: 16 shapes at 4 precisions", this,
                        [this] { session_.replacePlan(paperGrid(), session_.hardware()); })
            ->setObjectName("paperGrid");
        menu->addAction("The paper's study: that grid by both recipes, with 96 circuits", this,
                        [this] { actions::loadStudyPlan(session_, kPaperStudy); })
            ->setObjectName("paperStudy");
        menu->addAction("LeNet, for images", this, [this] { session_.replacePlan(lenetGrid(), session_.hardware()); })
            ->setObjectName("lenet");
        menu->addSeparator();
        menu->addAction("Load from a study…", this,
                        [this] {
                            askForFile(this, "Load a study's settings", kStudyFiles,
                                       std::bind_front(actions::loadStudyPlan, std::ref(session_)));
                        })
            ->setObjectName("loadStudy");
        menu->addAction("Save as a study…", this,
                        [this] {
                            askWhereToSave(this, "Save the study", "study.yaml", [this](const auto& file) {
                                actions::saveFile(
                                    session_, "the study", file,
                                    studyYaml({.grid = session_.grid(), .hardware = session_.hardware()}));
                            });
                        })
            ->setObjectName("saveStudy");
        QPushButton* presets = button("presets", "Presets", "Fill the form from a preset or a study file.", {}, "menu");
        presets->setMenu(menu);
        return presets;
    }

    void refresh() override {
        const std::size_t datasets = session_.contents()->datasets.size();
        allDatasets_->setHidden(datasets < 2);
        allDatasets_->setChecked(session_.view().trainsAllDatasets);
        const Result<std::size_t>& size = session_.gridSize();
        const QString scope = datasets > 1 && allDatasets_->isChecked()
                                  ? " on each of " + qt(counted(datasets, "data set"))
                                  : " on " + qt(session_.dataset()->info.name);
        if (const TrainRequest request{actions::datasetsToTrain(session_), session_.grid()};
            counted_.sees(session_.contents(), request.datasets, request.grid)) {
            trained_ = countTrained(*session_.contents(), request);
        }
        count_->setText(
            size ? qt(counted(*size, "model")) + scope +
                       (session_.grid().baselineRestarts ? ", with the paper's baseline" : "") +
                       (trained_ > 0 ? ". Already trained, and kept: " + qt(formatCount(trained_)) + "." : ".")
                 : qt(size.error()));
        setRole(*count_, size ? "muted" : "problem");
        setAvailable(*train_, actions::whyNotTrain(session_));
        setAvailable(*cluster_, actions::whyNotTrain(session_));
        models_->follow(session_);
        const DatasetInfo& info = session_.dataset()->info;
        target_->setText(info.scoredTargets() > 1 ? "errors of " + qt(info.targets[session_.target()].name) : "");
        if (!size) {
            forecasted_.forget();
            forecast_->showNothing();
        } else if (forecasted_.sees(session_.contents(), session_.dataset()->id, session_.grid(),
                                    session_.hardware())) {
            forecast_->follow([contents = session_.contents(), dataset = session_.dataset()->id, grid = session_.grid(),
                               plan = session_.hardware()] { return forecastGrid(*contents, dataset, grid, plan); });
        }
        if (!isLive_) {
            showStoredCurve();
        }
    }

    void showCurve(const LiveCurve& curve) {
        const ModelRecord* model = session_.contents()->model(curve.model);
        if (model != nullptr) {
            const QString title = qt(modelName(*model)) + ", " + foldName(curve.fold).toLower();
            loss_->setFigure(
                lossChart(curve.points, title.toStdString(), session_.contents()->dataset(model->dataset)->info));
        }
        const bool hasCurve = model != nullptr && !curve.points.empty();
        hint_->setText(model == nullptr ? "Press Train, and watch the error fall here."
                                        : qt(modelName(*model)) + " was not trained here, so it has no loss curve.");
        loss_->setHidden(!hasCurve);
        hint_->setHidden(hasCurve);
    }

    void showLiveCurve(const LiveCurve& curve) {
        if (isVisible() && session_.contents()->model(curve.model) != nullptr) {
            isLive_ = true;
            loader_.drop();
            stored_.forget();
            showCurve(curve);
        }
    }

    void showStoredCurve() {
        const FoldSummary* fold = session_.fold();
        if (fold == nullptr) {
            stored_.forget();
            showCurve({});
        } else if (const ModelId model = session_.model()->id; stored_.sees(session_.project(), model, fold->fold)) {
            loader_.run([project = session_.project(), model,
                         number = fold->fold] { return project->loadLossCurve(model, number); },
                        [this, model, number = fold->fold](const auto& points) {
                            points ? showCurve({model, number, *points}) : session_.report(points.error());
                        });
        }
    }

    bool isLive_ = false;
    ChangeDetector<std::shared_ptr<const ProjectContents>, std::vector<DatasetId>, Grid> counted_;
    std::size_t trained_ = 0;
    ChangeDetector<std::shared_ptr<Project>, ModelId, int> stored_;
    QCheckBox* allDatasets_ = checkBox("allDatasets", "Train on all data sets", [this] {
        session_.select(&ViewState::trainsAllDatasets, allDatasets_->isChecked());
    });
    ChangeDetector<std::shared_ptr<const ProjectContents>, DatasetId, Grid, HardwarePlan> forecasted_;
    ForecastLabel* forecast_ = new ForecastLabel("gridForecast");
    QLabel* target_ = label({}, "small");
    QLabel* count_ = paragraph();
    QPushButton* train_ = button(
        "train", "Train", "Trains these models in the background, without making circuits.",
        [this] { actions::train(session_); }, "primary");
    QPushButton* cluster_ = button("trainOnCluster", "On a cluster…", "Trains them as a Slurm job array.",
                                   [this] { askToTrainOnCluster(this, session_); });
    ChartView* loss_ = chartView(session_, "lossChart");
    QLabel* hint_ = label({}, "muted");
    ModelTableView* models_ = new ModelTableView(session_, "trainedModels");
    LatestTask loader_;
};

}  // namespace

void askToImportModel(QWidget* parent, Session& session) {
    askForFile(parent, "Import a trained model", kOnnxFiles, std::bind_front(actions::importModel, std::ref(session)));
}

Page* makeTrainPage(Session& session) {
    return new TrainPage(session);
}

}  // namespace softsensor
