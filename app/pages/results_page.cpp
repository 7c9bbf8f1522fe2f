#include <QGridLayout>
#include <QMenu>
#include <QScrollArea>
#include <QSplitter>
#include <QTabWidget>

#include "pages/dialogs.h"
#include "pages/figure_views.h"
#include "pages/page.h"
#include "pages/predict_dialog.h"
#include "pages/table_view.h"
#include "report/grid_sections.h"

namespace softsensor {
namespace {

class ResultsPage : public Page {
public:
    explicit ResultsPage(Session& session) : Page(session, Needs::SelectedModel) {
        target_->setToolTip("The target whose errors are shown.");
        fold_->setToolTip(
            plainTooltip("Each fold has its own weights. This one is plotted, predicts and becomes the circuit."));
        offerQuantisations();
        QFrame* table = card(column(
            {row({label("Models", "heading"), label("ranked by validation error", "small"), Part::gap(), target_,
                  quantise_, predict_,
                  button(
                      "removeModel", "Remove…", "Removes the selected model.", [this] { askToRemove(); }, "link")}),
             models_},
            2));
        tabs_->setObjectName("resultTabs");
        tabs_->addTab(tabPage(column({accuracy_, {row({{overview_, 2}, {detail_, 1}}), 1}}, 10)), "Accuracy");
        tabs_->addTab(tabPage(column({mapTitle_, scrolling(panel(heatmapGrid_))}, 2)), "Heatmaps");
        tabs_->addTab(tabPage(column({folds_})), "Folds");
        tabs_->addTab(tabPage(column({description_, {diagnostics_, 1}})), "History and diagnostics");
        tabs_->setCornerWidget(panel(row({name_, fold_, metric_}), "", {0, 1, 0, 4}));
        connect(tabs_, &QTabWidget::currentChanged, this, &ResultsPage::refresh);
        setContent(column({splitter("results", Qt::Vertical, {table, 5}, {card(column({tabs_})), 9})}));
    }

private:
    enum Tab { kAccuracy, kHeatmaps };

    void offerQuantisations() {
        auto* menu = new QMenu(this);
        for (const ConversionMethod method : {ConversionMethod::Plain, ConversionMethod::FineTuned}) {
            const bool tunes = method == ConversionMethod::FineTuned;
            for (const int bits : tunes ? std::vector{8, 6, 4, kFloatBits} : std::vector{16, 8, 6, 4}) {
                menu->addAction(qt(precisionName(bits)) + (tunes ? ", fine-tuned" : ""), this,
                                [this, method, bits] {
                                    actions::convert(
                                        session_,
                                        {.source = session_.model()->id, .methods = {method}, .bits = {bits}});
                                })
                    ->setObjectName(QString("quantise-%1-%2").arg(bits).arg(qt(nameOf(method))));
            }
            menu->addSeparator();
        }
        quantise_->setMenu(menu);
    }

    void refresh() override {
        if (project_.sees(session_.project())) {
            const QSignalBlocker quiet(tabs_);
            tabs_->setCurrentIndex(kAccuracy);
        }
        const ModelRecord& model = *session_.model();
        const DatasetInfo& info = session_.dataset()->info;
        const FoldSummary* fold = session_.fold();
        QStringList targets;
        for (const SignalInfo& each : info.targets) {
            targets.append(qt(each.name));
        }
        setChoices(*target_, targets, static_cast<int>(session_.target()));
        target_->setHidden(info.scoredTargets() < 2);
        models_->follow(session_);
        name_->setText(qt(modelName(model)));
        showFoldChoices(model, fold);
        setAvailable(*predict_, fold != nullptr ? "" : "This model has no trained fold yet.");
        setAvailable(*quantise_, fold != nullptr ? "" : "This model has no trained fold yet.");
        accuracy_->setFigures(accuracyFigures(model, info, session_.target()));
        folds_->setTable(foldTable(model, info, session_.target()));
        description_->setSentences(fold != nullptr ? describeFold(*fold) : std::vector<std::string>());
        diagnostics_->setTable(fold != nullptr ? diagnosticsTable(*fold) : TextTable());
        metric_->setHidden(tabs_->currentIndex() != kHeatmaps);
        fold_->setHidden(tabs_->currentIndex() == kHeatmaps);
        if (tabs_->currentIndex() == kAccuracy) {
            showPredictions(model, fold);
        } else if (tabs_->currentIndex() == kHeatmaps &&
                   mapped_.sees(session_.contents(), metric_->currentIndex(), session_.target(), model.id)) {
            mapper_.run(
                [contents = session_.contents(), like = model.spec.training, metric = Metric(metric_->currentIndex()),
                 target = session_.target()] { return heatmapSheet(*contents, like, metric, target); },
                [this, id = model.id](const HeatmapSheet& sheet) { showHeatmaps(sheet, id); });
        }
    }

    void showFoldChoices(const ModelRecord& model, const FoldSummary* chosen) {
        QStringList names;
        foldNumbers_.clear();
        for (const FoldSummary& each : model.folds) {
            if (!each.failure) {
                names.append(foldName(each.fold));
                foldNumbers_.push_back(each.fold);
            }
        }
        setChoices(*fold_, names, chosen != nullptr ? static_cast<int>(names.indexOf(foldName(chosen->fold))) : -1);
    }

    void showPredictions(const ModelRecord& model, const FoldSummary* fold) {
        overview_->setHidden(fold == nullptr);
        detail_->setHidden(fold == nullptr);
        if (fold == nullptr || !predicted_.sees(session_.project(), model.id, fold->fold, session_.target())) {
            return;
        }
        predictor_.run([project = session_.project(), choice = ModelChoice{model.id, fold->fold},
                        target = session_.target()] { return chartPredictions(*project, choice, target); },
                       [this](Result<PredictionCharts> charts) {
                           if (!charts) {
                               session_.report(charts.error());
                               return;
                           }
                           overview_->setFigure(std::move(charts->overview));
                           detail_->setFigure(std::move(charts->detail));
                       });
    }

    void showHeatmaps(const HeatmapSheet& sheet, ModelId selected) {
        constexpr int kAcross = 4;
        mapTitle_->setText(sheet.rows.empty() ? "Heatmaps show the models of a grid. Train one first."
                                              : qt(sheet.title) + '.');
        for (const auto& [place, view] : heatmaps_) {
            view->hide();
        }
        int gridRow = 0;
        for (const std::vector<Heatmap>& maps : sheet.rows) {
            for (int index = 0; index < std::ssize(maps); ++index) {
                ChartView& view = heatmapAt(gridRow + index / kAcross, index % kAcross);
                view.setFigure(maps[index], selected);
                view.setMinimumHeight(naturalHeight(maps[index], view.width()) + 20);
                view.show();
            }
            gridRow += (static_cast<int>(maps.size()) + kAcross - 1) / kAcross;
        }
    }

    ChartView& heatmapAt(int gridRow, int gridColumn) {
        ChartView*& view = heatmaps_[{gridRow, gridColumn}];
        if (view == nullptr) {
            view = chartView(session_, "heatmap");
            connect(view, &ChartView::modelClicked, &session_, &Session::selectModel);
            heatmapGrid_->addWidget(view, gridRow, gridColumn);
        }
        return *view;
    }

    void askToRemove() {
        confirm(this, "Remove the model " + name_->text() + " and its circuits?", "Remove",
                [this, model = *session_.model()] { actions::removeModel(session_, model); });
    }

    ChangeDetector<std::shared_ptr<Project>, ModelId, int, std::size_t> predicted_;
    ChangeDetector<std::shared_ptr<const ProjectContents>, int, std::size_t, ModelId> mapped_;
    ChangeDetector<std::shared_ptr<Project>> project_;
    std::vector<int> foldNumbers_;
    std::map<std::pair<int, int>, ChartView*> heatmaps_;

    ModelTableView* models_ = new ModelTableView(session_, "models");
    QComboBox* target_ = choice("target", {}, [this](int index) { session_.select(&ViewState::target, index); });
    QComboBox* fold_ = choice("fold", {}, [this](int index) { session_.selectFold(foldNumbers_.at(index)); });
    QComboBox* metric_ = choice("metric", choicesOf<Metric>(), [this](int) { refresh(); });
    QPushButton* predict_ = button(
        "predict", "Predict another file…", "Runs the selected model on a file, and writes a CSV.",
        [this] { askToPredict(this, session_); }, "link");
    QPushButton* quantise_ =
        button("quantise", "Quantise", "Makes a model with other widths from the selected one.", {}, "menu");
    QTabWidget* tabs_ = new QTabWidget;
    QLabel* name_ = label({}, "heading");
    KeyFigureStrip* accuracy_ = new KeyFigureStrip("accuracy");
    ChartView* overview_ = chartView(session_, "predictionOverTime");
    ChartView* detail_ = chartView(session_, "parity");
    QLabel* mapTitle_ = label({}, "small");
    QGridLayout* heatmapGrid_ = new QGridLayout;
    TableView* folds_ = new TableView(session_, "foldTable");
    SentenceList* description_ = new SentenceList("foldDescription");
    TableView* diagnostics_ = new TableView(session_, "diagnostics");
    LatestTask predictor_;
    LatestTask mapper_;
};

}  // namespace

Page* makeResultsPage(Session& session) {
    return new ResultsPage(session);
}

}  // namespace softsensor
