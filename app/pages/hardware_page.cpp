#include <QMenu>
#include <QScrollArea>
#include <QSplitter>
#include <QTabWidget>

#include "pages/design_view.h"
#include "pages/dialogs.h"
#include "pages/figure_views.h"
#include "pages/forecast_label.h"
#include "pages/hardware_form.h"
#include "pages/model_chooser.h"
#include "pages/page.h"
#include "pages/table_view.h"
#include "report/hardware_figures.h"
#include "workflow/board_validation.h"
#include "workflow/estimating.h"

namespace softsensor {
namespace {

class HardwarePage : public Page {
public:
    explicit HardwarePage(Session& session) : Page(session, Needs::Data) {
        QScrollArea* forecast = scrolling(panel(column({Part::gap(), forecast_}, 0)));
        forecast->setFixedHeight(108);  // So that a long one does not push the form away.
        QFrame* settings = card(column({label("Circuit", "heading"),
                                        model_,
                                        {scrolling(makeHardwareForm(session)), 1},
                                        forecast,
                                        whyNot_,
                                        generate_,
                                        row({{verify_, 1}, {synthesise_, 1}}),
                                        build_}));
        settings->setFixedWidth(228);
        offerVerificationLevels();
        offerVendorActions();

        QScrollArea* remarks = scrolling(panel(column({problem_, description_, Part::gap()})));
        tabs_->setObjectName("hardwareTabs");
        tabs_->addTab(
            tabPage(column({outcome_, figures_, {row({{resources_, 3}, {remarks, 2}}, kCardSpacing), 1}}, 10)),
            "Result");
        tabs_->addTab(scrolling(tabPage(column({row({costs_[0], costs_[1], costs_[2]}), Part::gap()}))), "Compare");
        tabs_->addTab(makeDesignView(session), "VHDL");
        tabs_->setCornerWidget(export_);
        connect(tabs_, &QTabWidget::currentChanged, export_, [this](int tab) { export_->setHidden(tab == kVhdl); });

        setContent(
            row({settings, {splitter("hardware", Qt::Vertical, {buildsCard_, 1}, {card(column({tabs_})), 2}), 1}},
                kCardSpacing));
    }

private:
    enum Tab { kResult, kCompare, kVhdl };
    static constexpr std::size_t kMostCompared = 24;

    void offerVerificationLevels() {
        auto* menu = new QMenu(this);
        for (const auto& entry : {std::pair(VerificationLevel::Rtl, "The VHDL"),
                                  std::pair(VerificationLevel::Netlist, "The synthesised netlist"),
                                  std::pair(VerificationLevel::Bitstream, "The iCE40's bitstream")}) {
            menu->addAction(entry.second, this, [this, level = entry.first] { actions::verify(session_, level); })
                ->setObjectName("verify-" + qt(nameOf(entry.first)));
        }
        verify_->setMenu(menu);
    }

    void offerVendorActions() {
        auto* menu = new QMenu(this);
        menu->addAction("Import its reports…", this, [this] {
            askForFiles(this, "Choose the reports on this circuit", "Reports (*.rpt *.mrp *.twr *.txt);;All files (*)",
                        std::bind_front(actions::importVendorReports, std::ref(session_), selectedRequest()));
        });
        menu->addAction("Run it", this, [this] { actions::runVendorTool(session_, selectedRequest()); });
        vendor_->setMenu(menu);
    }

    void refresh() override {
        const QString whyNot = actions::whyNotBuild(session_);
        for (QPushButton* each : {generate_, verify_, synthesise_, build_}) {
            setAvailable(*each, whyNot);
        }
        whyNot_->setText(whyNot);
        whyNot_->setHidden(whyNot.isEmpty());
        if (!whyNot.isEmpty()) {
            forecasted_.forget();
            forecast_->showNothing();
        } else if (const ModelChoice model{session_.model()->id, session_.fold()->fold};
                   forecasted_.sees(session_.project(), model.model, model.fold, session_.hardware())) {
            forecast_->follow([project = session_.project(), model, plan = session_.hardware()] {
                return forecastModel(*project, model, plan);
            });
        }
        if (shown_.sees(session_.contents(), session_.dataset()->id, session_.modelId(), session_.view().build)) {
            model_->follow();
            showBuilds();
        }
    }

    void showBuilds() {
        const ProjectContents& contents = *session_.contents();
        std::vector<BuildRecord> builds;
        std::vector<BuildRecord> ofModel;
        for (const BuildRecord& build : contents.builds) {
            if (contents.model(build.target.model)->dataset == session_.dataset()->id) {
                builds.push_back(build);
            }
            if (build.target.model == session_.modelId()) {
                ofModel.push_back(build);
            }
        }
        builds_->setTable(buildTable(contents, builds));
        buildsCard_->setHidden(builds.empty());
        const auto chosen = std::ranges::find(ofModel, session_.view().build, &BuildRecord::id);
        selected_ = ofModel.empty() ? std::nullopt : std::optional(chosen != ofModel.end() ? *chosen : ofModel.front());
        showSelected();
        resources_->setFigure(resourceChart(contents, ofModel));
        resources_->setHidden(
            std::ranges::none_of(ofModel, [](const auto& each) { return each.synthesis.has_value(); }));
        const std::span latest = std::span(builds).last(std::min(builds.size(), kMostCompared));
        for (const Cost cost : {Cost::Latency, Cost::Power, Cost::Energy}) {
            ChartView& view = *costs_.at(static_cast<std::size_t>(cost));
            view.setFigure(costChart(contents, latest, cost));
            view.setFixedHeight(naturalHeight(view.figure(), view.width()) * 5 / 4 + 30);
        }
        const bool hasCosts = !std::get<BarChart>(costs_.front()->figure()).categories.empty();
        if (!hasCosts && tabs_->currentIndex() == kCompare) {
            tabs_->setCurrentIndex(kResult);
        }
        tabs_->setTabEnabled(kCompare, hasCosts);
        tabs_->setTabToolTip(kCompare, hasCosts ? "" : "Build a circuit first.");
    }

    void showSelected() {
        const QString none =
            session_.model() == nullptr
                ? "Choose the devices, then press Train and build."
                : "This model has no circuit yet. Build generates one, verifies it and synthesises it.";
        builds_->mark(selected_ ? std::optional(selected_->id) : std::nullopt);
        showOutcome();
        figures_->setFigures(selected_ ? buildFigures(*selected_) : std::vector<KeyFigure>());
        std::vector<std::string> sentences = selected_ ? describeBuild(*selected_) : std::vector{none.toStdString()};
        const std::optional<Error> problem = selected_ ? selected_->problem() : std::nullopt;
        problem_->setText(problem ? qt(*problem) : QString());
        problem_->setHidden(!problem);
        std::erase(sentences, problem_->text().toStdString());
        description_->setSentences(sentences);
        setAvailable(*export_, selected_ ? QString() : none);
        setAvailable(*vendor_, selected_ ? QString() : none);
        export_->setText(selected_ && selected_->hasBitstream ? "Export VHDL and bitstream…" : "Export VHDL…");
    }

    void showOutcome() {
        outcome_->setHidden(!selected_);
        if (selected_) {
            logReader_.run(
                [project = session_.project(), build = *selected_] {
                    return qt(outcomeOf(build, loadBoardResults(*project, build.id).value_or(BoardResults())));
                },
                [this](const QString& outcome) { outcome_->setText(outcome); });
        }
    }

    BuildRequest selectedRequest() const { return requestOf(selected_->target); }

    void askToExport() {
        askForFolder(this, "Choose where to put the circuit's folder",
                     std::bind_front(actions::exportDesign, std::ref(session_), selectedRequest()));
    }

    ChangeDetector<std::shared_ptr<const ProjectContents>, DatasetId, std::optional<ModelId>, std::optional<BuildId>>
        shown_;
    ChangeDetector<std::shared_ptr<Project>, ModelId, std::optional<int>, HardwarePlan> forecasted_;
    std::optional<BuildRecord> selected_;

    ModelChooser* model_ = new ModelChooser(session_, "builtModel", ModelChooser::Offers::Quantised);
    ForecastLabel* forecast_ = new ForecastLabel("circuitForecast");
    QLabel* whyNot_ = paragraph({}, "warning");
    QPushButton* generate_ = button("generate", "Generate the VHDL", "Shows it file by file. This needs no tools.",
                                    [this] { tabs_->setCurrentIndex(kVhdl); });
    QPushButton* verify_ =
        button("verify", "Verify", "Simulates the circuit, and compares every output with the model's.", {}, "menu");
    QPushButton* synthesise_ =
        button("synthesise", "Synthesise", "Maps the circuit to the chip, to find its size and speed.",
               [this] { actions::synthesise(session_); });
    QPushButton* build_ = button(
        "build", "Build", "Generates the VHDL, verifies it and synthesises it.",
        [this] {
            tabs_->setCurrentIndex(kResult);
            actions::build(session_, actions::plannedBuilds(session_));
        },
        "primary");
    QPushButton* export_ = button(
        "exportBuild", {}, "Writes the selected build as a folder that stands alone.", [this] { askToExport(); },
        "link");
    QPushButton* vendor_ = button("vendor", "Vivado or Radiant",
                                  "Replaces the selected build's figures by those of the vendor's tool.", {}, "menu");
    TableView* builds_ = new TableView(session_, "builds", [this](BuildId id) { session_.selectBuild(id); });
    QFrame* buildsCard_ = card(column({row({label("Builds", "heading"), Part::gap(), vendor_}), builds_}, 2));
    QTabWidget* tabs_ = new QTabWidget;
    QLabel* outcome_ = paragraph({}, "outcome");
    KeyFigureStrip* figures_ = new KeyFigureStrip("buildFigures");
    ChartView* resources_ = chartView(session_, "resources");
    QLabel* problem_ = paragraph({}, "problem");
    SentenceList* description_ = new SentenceList("buildDescription");
    std::array<ChartView*, 3> costs_{chartView(session_, "latency"), chartView(session_, "power"),
                                     chartView(session_, "energy")};
    LatestTask logReader_;
};

}  // namespace

Page* makeHardwarePage(Session& session) {
    return new HardwarePage(session);
}

}  // namespace softsensor
