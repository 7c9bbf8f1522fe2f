#include "pages/predict_dialog.h"

#include "pages/dialogs.h"
#include "pages/reading_dialog.h"
#include "report/wording.h"
#include "session/actions.h"

namespace softsensor {
namespace {

namespace fs = std::filesystem;

void askWhereToPut(QWidget* parent, Session& session, const ModelChoice& model, const fs::path& data,
                   const ReadOptions& options) {
    askWhereToSave(parent, "Save the predictions", qt(data.stem()) + "-predictions.csv",
                   std::bind_front(actions::predict, std::ref(session), model, data, options));
}

class PredictDialog : public ReadingDialog {
public:
    PredictDialog(QWidget* parent, Session& session, const ModelChoice& model, DatasetInfo info, const fs::path& file)
        : ReadingDialog(parent, session, {file}), model_(model), info_(std::move(info)) {
        setObjectName("predictDialog");
        setWindowTitle("Predict " + qt(file.filename()));
        resize(1080, 480);
        verdict_->setObjectName("predictVerdict");
        predict_->setDefault(true);
        setLayout(
            column({{previewCard(), 1},
                    row({{verdict_, 1}, button("cancelPrediction", "Cancel", {}, [this] { reject(); }), predict_})},
                   kCardSpacing));
        reread();
    }

private:
    ReadOptions readOptions() const override { return withMissingValues(ReadingDialog::readOptions(), info_); }

    void follow(const Preview& preview) override {
        const std::optional<Error> problem = !preview         ? std::nullopt
                                             : preview->error ? preview->error
                                                              : whyNotPredict(preview->tables.front(), info_);
        verdict_->setText(!preview  ? "Reading…"
                          : problem ? qt(*problem)
                                    : qt(counted(std::ssize(preview->tables.front().lines), "row")) +
                                          ", with all of the model's inputs.");
        setRole(*verdict_, problem ? "problem" : "");
        setAvailable(*predict_, preview && !problem ? QString() : verdict_->text());
    }

    ModelChoice model_;
    DatasetInfo info_;
    QLabel* verdict_ = paragraph();
    QPushButton* predict_ = button(
        "predictFile", "Predict…", {},
        [this] {
            accept();
            askWhereToPut(parentWidget(), session_, model_, files_.front(), ReadingDialog::readOptions());
        },
        "primary");
};

}  // namespace

void askToPredict(QWidget* parent, Session& session) {
    const ModelChoice model{session.model()->id, session.fold()->fold};
    if (const DatasetInfo& info = session.dataset()->info; info.image) {
        askForFolder(parent, "Choose a folder of images",
                     [=, &session](const fs::path& folder) { askWhereToPut(parent, session, model, folder, {}); });
    } else {
        askForFile(
            parent, "Choose a file with this model's input columns", kDataFiles,
            [=, &session](const fs::path& file) { (new PredictDialog(parent, session, model, info, file))->open(); });
    }
}

}  // namespace softsensor
