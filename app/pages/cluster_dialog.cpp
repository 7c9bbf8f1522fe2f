#include "pages/cluster_dialog.h"

#include <QDialog>
#include <QFormLayout>
#include <QProcess>
#include <QRegularExpressionValidator>
#include <QSettings>

#include "pages/widgets.h"
#include "session/actions.h"

namespace softsensor {
namespace {

constexpr const char* kRememberedOptions = "sbatchOptions";

class ClusterDialog : public QDialog {
public:
    ClusterDialog(QWidget* parent, Session& session) : QDialog(parent), session_(session) {
        setObjectName("clusterDialog");
        setWindowTitle("Train on a cluster");
        setAttribute(Qt::WA_DeleteOnClose);
        setMinimumWidth(480);
        for (QLineEdit* count : {tasks_, cores_}) {
            count->setValidator(new QRegularExpressionValidator(QRegularExpression("[1-9][0-9]{0,2}"), this));
        }
        options_->setText(QSettings().value(kRememberedOptions).toString());
        QFormLayout* fields = form();
        addField(*fields, "Tasks", tasks_, "The models are dealt among this many tasks of a job array.");
        addField(*fields, "Cores of each", cores_, "Each task trains this many folds at a time.");
        addField(*fields, "Options for sbatch", options_, "Written as on a command line.");
        QPushButton* submit = button(
            "submitToCluster", "Submit", {}, [this] { submitModels(); }, "primary");
        submit->setDefault(true);
        setLayout(
            column({card(column(
                        {paragraph("This computer must have Slurm's sbatch. The cluster's nodes must see the project's "
                                   "folder and this program at the same paths.",
                                   "muted"),
                         fields},
                        10)),
                    row({Part::gap(), button("cancelCluster", "Cancel", {}, [this] { reject(); }), submit})},
                   kCardSpacing));
    }

private:
    static int countIn(const QLineEdit& editor) {
        return (editor.text().isEmpty() ? editor.placeholderText() : editor.text()).toInt();
    }

    void submitModels() {
        SlurmOptions options{.tasks = countIn(*tasks_)};
        for (const QString& option : QProcess::splitCommand(options_->text())) {
            options.sbatchOptions.push_back(option.toStdString());
        }
        QSettings().setValue(kRememberedOptions, options_->text());
        actions::trainOnCluster(session_, options, countIn(*cores_));
        accept();
    }

    Session& session_;
    QLineEdit* tasks_ = field("clusterTasks", "4", [] {});
    QLineEdit* cores_ = field("clusterCores", "1", [] {});
    QLineEdit* options_ = field("sbatchOptions", "such as --time=60 --partition=short", [] {});
};

}  // namespace

void askToTrainOnCluster(QWidget* parent, Session& session) {
    (new ClusterDialog(parent->window(), session))->open();
}

}  // namespace softsensor
