#include <QScrollArea>

#include "pages/board_view.h"
#include "pages/dialogs.h"
#include "pages/model_chooser.h"
#include "pages/page.h"
#include "session/deploy_actions.h"

namespace softsensor {
namespace {

struct ExportOffer {
    ExportFormat format;
    const char* title;
    const char* explanation;
};

constexpr std::array<ExportOffer, 5> kOffers{
    {{ExportFormat::C, "C firmware…", "Integer inference in C99, with no heap and no library."},
     {ExportFormat::Driver, "SPI driver…", "C for the FPGA's host, with an example for the RP2040."},
     {ExportFormat::Vectors, "Test vectors…", "Input codes and the right outputs, to try on a board."},
     {ExportFormat::Onnx, "ONNX…", "An FP32 model, with its scaling and history."},
     {ExportFormat::Qonnx, "QONNX…", "A quantised model, for hls4ml and FINN."}}};

/// For each offer, why it cannot be taken. Empty if it can.
QStringList obstacles(const Project& project, const ModelChoice& choice) {
    const Result<LoadedModel> model = loadModel(project, choice);
    QStringList reasons;
    for (const ExportOffer& offer : kOffers) {
        const Result<void> check = model ? checkExport(*model, offer.format) : Failure(model.error());
        reasons.append(check ? QString() : qt(check.error()));
    }
    return reasons;
}

class DeployPage : public Page {
public:
    explicit DeployPage(Session& session) : Page(session, Needs::Data) {
        QBoxLayout* offers = column({}, 10);
        for (const ExportOffer& offer : kOffers) {
            exports_.append(button("export-" + qt(nameOf(offer.format)), offer.title, offer.explanation,
                                   [this, format = offer.format] { askToExport(format); }));
            offers->addLayout(column({exports_.back(), paragraph(offer.explanation, "small")}, 3));
        }
        offers->addStretch();
        QPushButton* merge = button("mergeShards", "Merge shards…", "Adds the runs of other project files.", [this] {
            askForFiles(this, "Choose the shards", kProjectFiles,
                        std::bind_front(actions::mergeShards, std::ref(session_)));
        });
        QFrame* side =
            panel(column({{card(column({label("Export", "heading"), model_, {scrolling(panel(offers)), 1}})), 1},
                          card(column({label("Cluster", "heading"), merge,
                                       paragraph("Joins the parts of a sweep that ran on other machines.", "small")},
                                      4))},
                         kCardSpacing));
        side->setFixedWidth(228);
        setContent(row({side, {board_, 1}}, kCardSpacing));
    }

private:
    void refresh() override {
        board_->follow();
        const FoldSummary* const fold = session_.fold();
        const auto choice =
            fold != nullptr ? std::optional(ModelChoice{*session_.modelId(), fold->fold}) : std::nullopt;
        if (!shown_.sees(session_.contents(), session_.dataset()->id, session_.modelId(),
                         choice ? choice->fold : std::nullopt)) {
            return;
        }
        model_->follow();
        choice_ = choice;
        if (choice) {
            checker_.run([project = session_.project(), choice] { return obstacles(*project, *choice); },
                         [this](const QStringList& reasons) { offerExports(reasons); });
        } else {
            checker_.drop();
            offerExports(QStringList(kOffers.size(), "Train a model first."));
        }
    }

    void offerExports(const QStringList& reasons) {
        for (int index = 0; index < exports_.size(); ++index) {
            setAvailable(*exports_[index], reasons[index]);
        }
    }

    void askToExport(ExportFormat format) {
        const OnPath write = std::bind_front(actions::exportModel, std::ref(session_), choice_.value(), format);
        if (isFolder(format)) {
            askForFolder(this, "Choose where to put the folder of sources", write);
        } else {
            askWhereToSave(this, "Export the model", qt(exportNameOf(choice_->model, format)), write);
        }
    }

    ChangeDetector<std::shared_ptr<const ProjectContents>, DatasetId, std::optional<ModelId>, std::optional<int>>
        shown_;
    std::optional<ModelChoice> choice_;
    ModelChooser* model_ = new ModelChooser(session_, "deployedModel", ModelChooser::Offers::All);
    QList<QPushButton*> exports_;
    BoardView* board_ = new BoardView(session_);
    LatestTask checker_;
};

}  // namespace

Page* makeDeployPage(Session& session) {
    return new DeployPage(session);
}

}  // namespace softsensor
