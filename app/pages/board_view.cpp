#include "pages/board_view.h"

#include <QScrollArea>

#include "pages/dialogs.h"
#include "session/actions.h"
#include "session/deploy_actions.h"
#include "workflow/board_validation.h"

namespace softsensor {

BoardView::BoardView(Session& session)
    : session_(session),
      circuit_(choice("deployedCircuit", {}, [this](int index) { session_.selectBuild(buildIds_.at(index)); })),
      programmer_(choice("programmer", choicesOf<Programmer>({"automatic"}), [](int) {})),
      memory_(choice("boardMemory", {"flash", "SRAM"}, [](int) {})),
      cable_(field("cable", "the first found", [] {})),
      program_(button(
          "programBoard", "Program board…", "Shows what it would write, and asks first.", [this] { askToProgram({}); },
          "primary")),
      programFile_(button(
          "programFile", "Program from a file…", "Takes the bitstream that Vivado or Radiant made of this circuit.",
          [this] {
              askForFile(this, "Choose this circuit's bitstream", "Bitstreams (*.bit *.bin)",
                         [this](const std::filesystem::path& file) { askToProgram(file); });
          },
          "link")),
      import_(button("importBoardLog", "Import a log…", "Of the board's outputs, of its power, or of both.",
                     [this] { askForLogs(); })),
      table_(new TableView(session, "boardTable")),
      chart_(chartView(session, "boardChart")) {
    circuit_->setPlaceholderText("No circuit yet");
    circuit_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    circuit_->setMinimumContentsLength(16);
    problem_->setObjectName("boardProblem");
    QBoxLayout* fields =
        row({{captioned("Circuit", circuit_, "One that was synthesised on the Hardware page."), 2},
             captioned("Programmer", programmer_, "Automatic is iceprog for an iCE40, and else openFPGALoader."),
             captioned("Memory", memory_, "The flash lasts. The FPGA's SRAM is empty again after a power cycle."),
             {captioned("Cable", cable_, "As iceprog's -d or openFPGALoader's --cable takes it."), 1}},
            kCardSpacing);
    QFrame* programming =
        card(column({row({label("Board", "heading"), Part::gap(), programFile_, program_}), fields, whyNot_}));
    QScrollArea* remarks = scrolling(panel(column({problem_, remarks_, Part::gap()})));
    QFrame* validation = card(column({row({label("Hardware validation", "heading"), Part::gap(), import_}),
                                      table_,
                                      {row({{chart_, 1}, {remarks, 1}}, kCardSpacing), 1}}));
    setLayout(column({programming, {validation, 1}}, kCardSpacing));
    layout()->setContentsMargins({});
}

void BoardView::follow() {
    if (!shown_.sees(session_.contents(), session_.modelId(), session_.view().fold, session_.view().build)) {
        return;
    }
    QStringList titles;
    buildIds_.clear();
    build_.reset();
    for (const BuildRecord& build : session_.contents()->builds) {
        if (build.target.model == session_.modelId() && build.synthesis) {
            titles.append(actions::titleOf(requestOf(build.target)) + ", " + foldName(build.target.fold).toLower());
            buildIds_.append(build.id);
            // What is exported for the fold in view must suit what is programmed.
            const bool isInView = session_.fold() != nullptr && build.target.fold == session_.fold()->fold;
            const bool isBetter = !build_ || build.id == session_.view().build ||
                                  (build_->id != session_.view().build && build.hasBitstream && !build_->hasBitstream);
            build_ = isInView && isBetter ? build : build_;
        }
    }
    setChoices(*circuit_, titles, build_ ? static_cast<int>(buildIds_.indexOf(build_->id)) : -1);
    const QString whyNot =
        !build_
            ? (titles.empty()
                   ? "This model has no circuit. Build it on the Hardware page, or choose another model on the left."
                   : "Choose a circuit.")
        : build_->problem() ? qt(*build_->problem())
                            : QString();
    for (QPushButton* each : {program_, programFile_, import_}) {
        setAvailable(*each, whyNot);
    }
    whyNot_->setText(whyNot);
    whyNot_->setHidden(whyNot.isEmpty());
    if (!build_) {
        reader_.drop();
        showResults({});
        return;
    }
    reader_.run([project = session_.project(), id = build_->id] { return loadBoardResults(*project, id); },
                [this](const Result<BoardResults>& results) {
                    showResults(results.value_or(BoardResults()));
                    if (!results) {
                        session_.report(results.error());
                    }
                });
}

void BoardView::showResults(const BoardResults& results) {
    if (session_.dataset() == nullptr) {
        return;
    }
    const DatasetInfo& info = session_.dataset()->info;
    const TextTable table = build_ ? boardTable(results, *build_, info) : TextTable();
    table_->setTable(table);
    table_->setHidden(!build_);
    table_->setFixedHeight(table_->rowHeight(0) * static_cast<int>(table.rows.size() + 1) + 12);
    chart_->setHidden(!results.outputs);
    if (results.outputs) {
        chart_->setFigure(boardChart(*results.outputs, info));
    }
    const std::optional<Error> mismatch = mismatchOf(results);
    problem_->setText(mismatch ? qt(*mismatch) : QString());
    problem_->setHidden(!mismatch);
    if (results.outputs || results.power) {
        remarks_->setSentences(describeBoard(results, *build_));
        return;
    }
    remarks_->setSentences(
        {"Nothing has been logged on a board for this circuit.",
         "Export the SPI driver, whose example runs the test vectors and prints a log. Or export the "
         "test vectors, and run them in your own way.",
         "A log is a table with the columns 'vector' and 'output 0' onwards, or 'power (mW)', or both."},
        "muted");
}

BuildRequest BoardView::request() const {
    return requestOf(build_->target);
}

void BoardView::askToProgram(const std::optional<std::filesystem::path>& bitstream) {
    if (!build_) {
        return;
    }
    const std::string cable = cable_->text().trimmed().toStdString();
    const ProgrammingOptions options{optionalChoice<Programmer>(*programmer_),
                                     static_cast<BoardMemory>(memory_->currentIndex()),
                                     cable.empty() ? std::nullopt : std::optional(cable), bitstream};
    actions::programBoard(session_, request(), options, [this](const QString& question, const Finish& act) {
        confirm(this, question, "Program", act);
    });
}

void BoardView::askForLogs() {
    askForFiles(this, "Choose the board's log", kDataFiles,
                std::bind_front(actions::importBoardLogs, std::ref(session_), request()));
}

}  // namespace softsensor
