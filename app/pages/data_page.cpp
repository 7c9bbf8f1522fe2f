#include <QMenu>
#include <QScrollArea>
#include <QSplitter>
#include <QTabWidget>

#include "pages/dialogs.h"
#include "pages/figure_views.h"
#include "pages/import_dialog.h"
#include "pages/page.h"
#include "pages/table_view.h"
#include "report/class_figures.h"
#include "report/data_figures.h"

namespace softsensor {
namespace {

using actions::Destination;

struct LoadedData {
    DatasetInfo info;
    Dataset dataset;
    TextTable signalRows;
    TextTable firstRows;
};

Result<std::shared_ptr<const LoadedData>> load(const std::shared_ptr<Project>& project, const DatasetRecord& record) {
    auto data = std::make_shared<LoadedData>(LoadedData{record.info, TRY(project->loadDataset(record.id))});
    if (data->info.image) {
        data->signalRows = classTable(data->dataset);
        return data;
    }
    data->signalRows = signalTable(data->info, data->dataset);
    data->firstRows = rowsPreview(data->info, data->dataset);
    std::int64_t signal = 0;
    for (TableRow& each : data->signalRows.rows) {
        each.id = signal++;
    }
    return data;
}

class DataPage : public Page {
public:
    explicit DataPage(Session& session) : Page(session, Needs::Data) {
        inputPlot_->linkTo(*targetPlot_);
        fold_->setToolTip(plainTooltip("Each fold validates on other rows. The test rows are the same for all."));
        tabs_->addTab(tabPage(column({{inputPlot_, 1},
                                      {targetPlot_, 1},
                                      row({label("Scroll to zoom, drag to move, double-click to see all.", "small"),
                                           Part::gap(), fold_})})),
                      "Plots");
        tabs_->addTab(tabPage(column({rows_})), "Rows");
        tabs_->addTab(tabPage(column({examples_})), "Images");
        summary_->setObjectName("datasetSummary");
        QFrame* about = card(column({title_,
                                     {scrolling(panel(column({summary_, warnings_, notes_, credit_, Part::gap()}))), 1},
                                     row({addButton(), Part::gap(),
                                          button(
                                              "removeDataset", "Remove…", "Removes this data set from the project.",
                                              [this] { askToRemove(); }, "link")})}));
        QFrame* list =
            card(column({row({listTitle_, Part::gap(), label("Click one to see it", "small")}), signals_}, 2));
        setContent(column({splitter("data", Qt::Horizontal, {panel(column({{about, 2}, {list, 3}}, kCardSpacing)), 2},
                                    {card(column({tabs_})), 3})}));
    }

private:
    static constexpr int kImagesTab = 2;

    QPushButton* addButton() {
        auto* menu = new QMenu(this);
        menu->addAction("From files…", this, [this] { askToImport(this, session_, Destination::OpenProject); });
        menu->addAction("From a folder of IDX images…", this,
                        [this] { askToImportImages(this, session_, Destination::OpenProject); });
        menu->addSeparator();
        for (const char* name : namesOf(Example{})) {
            menu->addAction(name, this, [this, name] {
                actions::addData(session_, Destination::OpenProject, {{.example = *parseName<Example>(name)}});
            });
        }
        QPushButton* add =
            button("addDataset", "Add a data set", "A project can hold several, side by side.", {}, "menu");
        add->setMenu(menu);
        return add;
    }

    void askToRemove() {
        confirm(this, "Remove " + title_->text() + " from the project, with its models and circuits?", "Remove",
                [this, record = *session_.dataset()] { actions::removeDataset(session_, record); });
    }

    void refresh() override {
        const DatasetRecord& record = *session_.dataset();
        if (!shown_.sees(session_.project(), record.id, record.info.name)) {
            return;
        }
        title_->setText(qt(datasetTitle(record.info)));
        summary_->setText(qt(datasetSummary(record.info)));
        credit_->setText(qt(record.info.credit));
        warnings_->setSentences(record.info.warnings, "warning");
        notes_->setSentences(record.info.notes, "muted");
        const bool hasImages = record.info.image.has_value();
        listTitle_->setText(hasImages ? "Classes" : "Signals");
        for (int tab = 0; tab < tabs_->count(); ++tab) {
            tabs_->setTabVisible(tab, (tab == kImagesTab) == hasImages);
        }
        tabs_->setCurrentIndex(hasImages ? kImagesTab : 0);
        QStringList folds;
        for (int fold = 0; fold < record.info.foldCount(); ++fold) {
            folds.append(foldName(fold));
        }
        setChoices(*fold_, folds, 0);
        data_.reset();
        plotter_.drop();
        loader_.run(std::bind_front(load, session_.project(), record), [this](const auto& loaded) {
            if (!loaded) {
                session_.report(loaded.error());
                return;
            }
            data_ = *loaded;
            input_ = 0;
            target_ = data_->info.inputs.size();
            signals_->setTable(data_->signalRows);
            signals_->mark(0);
            rows_->setTable(data_->firstRows);
            plot();
        });
    }

    void chooseSignal(std::size_t signal) {
        if (data_) {
            (data_->info.image || signal < data_->info.inputs.size() ? input_ : target_) = signal;
            plot();
        }
    }

    void plot() {
        if (!data_) {
            return;
        }
        if (data_->info.image) {
            examples_->setFigure(classExamples(data_->dataset, input_));
            return;
        }
        plotter_.run(
            [loaded = data_, input = input_, target = target_, fold = fold_->currentIndex()] {
                return std::pair(signalChart(loaded->info, loaded->dataset, input, fold),
                                 signalChart(loaded->info, loaded->dataset, target, fold));
            },
            [this](std::pair<XyChart, XyChart> charts) {
                inputPlot_->setFigure(std::move(charts.first));
                targetPlot_->setFigure(std::move(charts.second));
            });
    }

    ChangeDetector<std::shared_ptr<Project>, DatasetId, std::string> shown_;
    std::shared_ptr<const LoadedData> data_;
    std::size_t input_ = 0;
    std::size_t target_ = 0;

    QTabWidget* tabs_ = new QTabWidget;
    QLabel* listTitle_ = label({}, "heading");
    ChartView* examples_ = chartView(session_, "classExamples");
    QLabel* title_ = paragraph({}, "heading");
    QLabel* summary_ = paragraph();
    SentenceList* warnings_ = new SentenceList;
    SentenceList* notes_ = new SentenceList;
    QLabel* credit_ = paragraph({}, "small");
    TableView* signals_ = new TableView(session_, "signals", [this](std::int64_t signal) { chooseSignal(signal); });
    TableView* rows_ = new TableView(session_, "rows");
    QComboBox* fold_ = choice("plottedFold", {}, [this](int) { plot(); });
    ChartView* inputPlot_ = chartView(session_, "inputPlot");
    ChartView* targetPlot_ = chartView(session_, "targetPlot");
    LatestTask loader_;
    LatestTask plotter_;
};

}  // namespace

void askToImportImages(QWidget* parent, Session& session, Destination destination) {
    askForFolder(parent, "Choose a folder of IDX images, such as MNIST's", [&session, destination](const auto& folder) {
        actions::addData(session, destination, {{.files = {folder}}});
    });
}

Page* makeDataPage(Session& session) {
    return new DataPage(session);
}

}  // namespace softsensor
