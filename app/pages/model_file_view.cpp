#include "pages/model_file_view.h"

#include <QPointer>

#include "pages/dialogs.h"
#include "pages/table_view.h"
#include "pages/widgets.h"
#include "report/digit_figures.h"
#include "session/actions.h"

namespace softsensor {
namespace {

namespace fs = std::filesystem;

class ModelFileView : public QFrame {
public:
    explicit ModelFileView(Session& session) : session_(session) {
        digits_->setCurrentIndex(2);
        scale_->setCurrentIndex(static_cast<int>(DigitBudget().scale));
        layers_->hide();
        setLayout(
            column({paragraph("A network that is too large for these FPGAs can still get signed-digit weights. It is "
                              "written again in its own format, whatever its operators.",
                              "muted"),
                    row({digits_, width_, scale_, Part::gap(),
                         button("approximateScript", "TorchScript file…",
                                "Also scores it on a folder of images, which runs the code in it.",
                                [this] { askForScript(); }),
                         button(
                             "approximateOnnx", "ONNX file…", "Chooses the model, and where to write the result.",
                             [this] { askForOnnx(); }, "primary")}),
                    summary_,
                    {layers_, 100},
                    Part::gap()},
                   10));
        layout()->setContentsMargins(0, 10, 0, 0);
    }

private:
    void askForOnnx() {
        askForFile(this, "Choose a model", kOnnxFiles,
                   [this](const fs::path& file) { askWhere({.file = file}, ".onnx"); });
    }

    void askForScript() {
        confirm(this, "A TorchScript file holds code, which will run on this computer. Choose only one that you trust.",
                "Choose a file", [this] {
                    askForFile(this, "Choose a TorchScript model", "TorchScript (*.pt *.pth);;All files (*)",
                               [this](const fs::path& file) {
                                   askForFolder(this, "Choose the folder of images to score it on",
                                                [this, file](const fs::path& images) {
                                                    askWhere({.file = file, .scriptImages = images}, ".pt");
                                                });
                               });
                });
    }

    void askWhere(FileApproximationRequest request, const QString& ending) {
        request.budget = {digits_->currentIndex() + 1, width_->currentIndex() == 0 ? 16 : 32,
                          DigitScale(scale_->currentIndex())};
        const QString suggestion = qt(request.file.stem()) + "-k" + QString::number(request.budget.digits) + ending;
        askWhereToSave(this, "Save the approximated model", suggestion, [this, request](const fs::path& out) mutable {
            request.out = out;
            actions::approximateFile(session_, request, [view = QPointer(this)](const FileApproximation& result) {
                if (view) {
                    view->summary_->setSentences(describeApproximation(result));
                    view->layers_->setTable(layerDigitTable(result));
                    view->layers_->show();
                }
            });
        });
    }

    Session& session_;
    QComboBox* digits_ = choice(
        "fileDigits", {"1 digit", "2 digits", "3 digits", "4 digits", "5 digits", "6 digits", "7 digits", "8 digits"},
        [](int) {});
    QComboBox* width_ = choice("fileWidth", {"16 bits", "32 bits"}, [](int) {});
    QComboBox* scale_ = choice("fileScale", choicesOf<DigitScale>(), [](int) {});
    SentenceList* summary_ = new SentenceList("fileSummary");
    TableView* layers_ = new TableView(session_, "fileLayers");
};

}  // namespace

QWidget* makeModelFileView(Session& session) {
    return new ModelFileView(session);
}

}  // namespace softsensor
