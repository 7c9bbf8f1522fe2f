#include <QMenu>
#include <QScrollArea>
#include <QSplitter>

#include "pages/dialogs.h"
#include "pages/figure_views.h"
#include "pages/goal_form.h"
#include "pages/page.h"
#include "pages/table_view.h"
#include "report/search_figures.h"
#include "workflow/exploring.h"

namespace softsensor {
namespace {

constexpr std::array kAxes{Measure::Energy, Measure::Latency, Measure::Area, Measure::Power};

class ExplorePage : public Page {
public:
    explicit ExplorePage(Session& session) : Page(session, Needs::Data) {
        QFrame* settings = card(column(
            {row({label("Goal", "heading"), Part::gap(), presetButton()}), {scrolling(form_), 1}, goalText_, search_}));
        settings->setFixedWidth(280);
        goalText_->setObjectName("goalText");
        headline_->setObjectName("headline");
        axis_->setToolTip("The cost that the front sets against the error.");
        connect(chart_, &ChartView::modelClicked, &session, &Session::selectModel);

        QFrame* advice = card(column({row({{headline_, 1}, show_, export_}), figures_, row({{remarks_, 1}, try_})}));
        QFrame* table = card(column({row({label("Front", "heading"), {effort_, 1}, axis_}), front_}, 2));
        results_ = panel(column(
            {advice, {splitter("explore", Qt::Vertical, {card(column({chart_})), 5}, {table, 4}), 1}}, kCardSpacing));
        QLabel* hint = paragraph(
            "Set your limits, or choose a preset, and press Search.\nIt trains many models, costs "
            "their circuits, and verifies the best one for you.",
            "muted");
        hint->setAlignment(Qt::AlignCenter);
        hint_ = card(column({hint}));
        results_->hide();
        setContent(row({settings, {results_, 1}, {hint_, 1}}, kCardSpacing));
    }

private:
    QPushButton* presetButton() {
        auto* menu = new QMenu(this);
        for (const auto& entry :
             {std::pair(Preset::MostPrecise, "Most precise"), std::pair(Preset::Fastest, "Fastest"),
              std::pair(Preset::LeastEnergy, "Least energy"), std::pair(Preset::CheapestChip, "Cheapest chip")}) {
            menu->addAction(entry.second, this,
                            [this, preset = entry.first] {
                                form_->setGoal(withPreset(form_->goal(), preset));
                                showGoal();
                            })
                ->setObjectName(qt(nameOf(entry.first)));
        }
        QPushButton* presets =
            button("goalPresets", "Presets", "Sets what to minimise, and keeps your limits.", {}, "menu");
        presets->setMenu(menu);
        return presets;
    }

    void refresh() override {
        showGoal();
        markSelection();
        const DatasetId dataset = session_.dataset()->id;
        if (subject_.sees(session_.project(), dataset)) {
            verdict_.reset();
            isFilled_ = false;
            showVerdict();
        }
        if (!shown_.sees(session_.contents(), dataset)) {
            return;
        }
        loader_.run([project = session_.project(), contents = session_.contents(),
                     dataset] { return loadVerdict(*project, *contents, dataset); },
                    [this, contents = session_.contents()](Result<std::optional<Verdict>> verdict) {
                        if (session_.dataset() == nullptr) {
                            return;
                        }
                        if (!verdict) {
                            session_.report(verdict.error());
                        }
                        contents_ = contents;
                        verdict_ = std::move(verdict).value_or(std::nullopt);
                        followGoal();
                        showVerdict();
                    });
    }

    void showGoal() {
        const Result<std::vector<Device>> devices = devicesOf(form_->goal());
        const QString whyNot = session_.dataset()->info.image
                                   ? "The search needs a table of sensor readings, not images."
                               : devices ? QString()
                                         : qt(devices.error());
        goalText_->setText(whyNot.isEmpty() ? qt(describeGoal(form_->goal())) : whyNot);
        setRole(*goalText_, whyNot.isEmpty() ? "small" : "problem");
        setAvailable(*search_, whyNot);
    }

    /// The form starts from the data set's last search, and the front from each new search's own axis.
    void followGoal() {
        if (!std::exchange(isFilled_, true) && verdict_) {
            form_->setGoal(verdict_->goal());
            showGoal();
            if (verdict_->choice && !session_.view().model) {
                session_.selectBuild(*verdict_->chosen()->build);
            }
        }
        if (verdict_ && searched_.sees(verdict_->goal())) {
            axis_->setCurrentIndex(static_cast<int>(std::ranges::find(kAxes, verdict_->goal().axis()) - kAxes.begin()));
        }
    }

    void showVerdict() {
        results_->setHidden(!verdict_);
        hint_->setHidden(verdict_.has_value());
        if (!verdict_) {
            return;
        }
        headline_->setText(qt(headlineOf(*verdict_, *contents_)));
        setRole(*headline_, verdict_->choice ? "" : verdict_->search.isFinished ? "warning" : "muted");
        figures_->setFigures(choiceFigures(*verdict_, *contents_));
        remarks_->setSentences(remarksOn(*verdict_, *contents_), "warning");
        effort_->setText(qt(describeEffort(*verdict_)));
        chart_->setFigure(frontChart(*verdict_, *contents_, kAxes.at(axis_->currentIndex())), session_.modelId());
        front_->setTable(frontTable(*verdict_, *contents_, kAxes.at(axis_->currentIndex())));
        if (recommended_.sees(verdict_->search.isFinished,
                              verdict_->choice ? verdict_->chosen()->build : std::nullopt)) {
            front_->mark({});  // So that the selection comes into view.
        }
        markSelection();
        try_->setHidden(!verdict_->search.isFinished || verdict_->challengers().empty());
        for (QPushButton* each : {show_, export_}) {
            setAvailable(*each, verdict_->choice ? "" : "No design has been recommended yet.");
        }
    }

    void markSelection() {
        chart_->selectModel(session_.modelId());
        front_->mark(session_.modelId());
    }

    void showCircuit() {
        session_.selectBuild(*verdict_->chosen()->build);
        session_.showPage(PageId::Hardware);
    }

    void askToExport() {
        askForFolder(
            this, "Choose where to put the circuit's folder",
            std::bind_front(actions::exportDesign, std::ref(session_), requestOf(verdict_->chosen()->circuit.target)));
    }

    ChangeDetector<std::shared_ptr<const ProjectContents>, DatasetId> shown_;
    ChangeDetector<std::shared_ptr<Project>, DatasetId> subject_;
    bool isFilled_ = false;
    ChangeDetector<Goal> searched_;
    ChangeDetector<bool, std::optional<BuildId>> recommended_;
    std::shared_ptr<const ProjectContents> contents_;  // That the verdict refers to.
    std::optional<Verdict> verdict_;

    GoalForm* form_ = new GoalForm([this] { showGoal(); });
    QLabel* goalText_ = paragraph();
    QPushButton* search_ = button(
        "search", "Search", "Models that the project already holds take part.",
        [this] { actions::explore(session_, form_->goal()); }, "primary");
    QFrame* hint_ = nullptr;
    QFrame* results_ = nullptr;
    QLabel* headline_ = paragraph();
    KeyFigureStrip* figures_ = new KeyFigureStrip("choiceFigures");
    SentenceList* remarks_ = new SentenceList("choiceRemarks");
    ChartView* chart_ = chartView(session_, "frontChart");
    QLabel* effort_ = paragraph({}, "small");
    QComboBox* axis_ = choice("axis", {"against energy", "against latency", "against area", "against power"},
                              [this](int) { showVerdict(); });
    QPushButton* show_ = button(
        "showChoice", "Show the circuit", "The recommended one, on the Hardware page.", [this] { showCircuit(); },
        "link");
    QPushButton* export_ = button(
        "exportChoice", "Export it…", "Writes its VHDL, and any bitstream.", [this] { askToExport(); }, "link");
    QPushButton* try_ = button(
        "buildChallenger", "Build it", "If it passes and is better, it becomes the recommendation.",
        [this] { actions::build(session_, {requestOf(verdict_->challengers().front()->circuit.target)}); }, "link");
    TableView* front_ = new TableView(session_, "front", [this](ModelId model) { session_.selectModel(model); });
    LatestTask loader_;
};

}  // namespace

Page* makeExplorePage(Session& session) {
    return new ExplorePage(session);
}

}  // namespace softsensor
