#include "pages/design_view.h"

#include <QListWidget>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSyntaxHighlighter>

#include "charts/chart_style.h"
#include "pages/dialogs.h"
#include "pages/page.h"

namespace softsensor {
namespace {

class VhdlHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

private:
    void highlightBlock(const QString& line) override {
        static const QRegularExpression token(
            R"((--.*)|"[^"]*"|\b(all|and|architecture|array|assert|begin|body|case|constant|downto|else|elsif|end|entity|)"
            R"(for|function|generate|generic|if|in|is|library|loop|map|not|of|or|others|out|package|port|procedure|)"
            R"(process|range|record|return|signal|subtype|then|to|type|use|variable|wait|when|while)\b)");
        const Colours colours = Colours::current();
        for (const QRegularExpressionMatch& match : token.globalMatch(line)) {
            const QColor colour = match.hasCaptured(1)   ? colours.mutedText
                                  : match.hasCaptured(2) ? colours.accent
                                                         : colours.good;
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), colour);
        }
    }
};

class DesignView : public QFrame {
public:
    explicit DesignView(Session& session) : session_(session) {
        names_->setObjectName("designFiles");
        names_->setFixedWidth(210);
        names_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setLayout(row({column({circuit_, {names_, 1}, export_}), {text_, 1}}));
        layout()->setContentsMargins(0, 10, 0, 0);
        circuit_->setFixedWidth(names_->width());
        connect(names_, &QListWidget::currentTextChanged, this, &DesignView::showFile);
        connect(&session, &Session::changed, this, &DesignView::generate);
    }

private:
    void showEvent(QShowEvent*) override { generate(); }

    void generate() {
        if (!isVisible()) {
            return;
        }
        requests_ = actions::plannedBuilds(session_);
        QStringList titles;
        for (const BuildRequest& request : requests_) {
            titles.append(actions::titleOf(request));
        }
        setChoices(*circuit_, titles, std::max(0, static_cast<int>(titles.indexOf(circuit_->currentText()))));
        if (requests_.empty()) {
            shown_.forget();
            showMessage(actions::whyNotBuild(session_));
            return;
        }
        const BuildRequest request = requests_.at(circuit_->currentIndex());
        if (shown_.sees(session_.project(),
                        {request.model.model, *request.model.fold, request.device, request.options})) {
            showMessage("Generating…");
            generator_.run([project = session_.project(), request] { return designModel(*project, request); },
                           [this](Result<Design> design) {
                               design ? showFiles(std::move(design->files)) : showMessage(qt(design.error()));
                           });
        }
    }

    void showMessage(const QString& message) {
        generator_.drop();
        names_->clear();
        text_->clear();
        text_->setPlaceholderText(message);
        setAvailable(*export_, message);
    }

    void showFiles(FileSet files) {
        files_ = std::move(files);
        for (const auto& [name, text] : files_) {
            names_->addItem(qt(name));
        }
        const QList<QListWidgetItem*> top = names_->findItems("soft_sensor.vhd", Qt::MatchEndsWith);
        names_->setCurrentItem(top.empty() ? names_->item(0) : top.front());
        setAvailable(*export_, {});
    }

    void showFile(const QString& name) {
        constexpr std::size_t kMostBytes = 60'000;
        const auto file = files_.find(name.toStdString());
        if (file == files_.end()) {
            return;
        }
        text_->clear();
        highlighter_->setDocument(name.endsWith(".vhd") ? text_->document() : nullptr);
        text_->setPlainText(qt(file->second.substr(0, kMostBytes)) +
                            (file->second.size() > kMostBytes ? "\n\n[Export the folder to see the rest.]" : ""));
    }

    void askToExport() {
        askForFolder(
            this, "Choose where to put the VHDL folder",
            std::bind_front(actions::exportDesign, std::ref(session_), requests_.at(circuit_->currentIndex())));
    }

    Session& session_;
    std::vector<BuildRequest> requests_;
    ChangeDetector<std::shared_ptr<Project>, BuildTarget> shown_;
    FileSet files_;
    QComboBox* circuit_ = choice("designCircuit", {}, [this](int) { generate(); });
    QListWidget* names_ = new QListWidget;
    QPlainTextEdit* text_ = codeView("designText");
    VhdlHighlighter* highlighter_ = new VhdlHighlighter(this);
    QPushButton* export_ = button("exportVhdl", "Export this folder…", "Sources, test bench, vectors and constraints.",
                                  [this] { askToExport(); });
    LatestTask generator_;
};

}  // namespace

QWidget* makeDesignView(Session& session) {
    return new DesignView(session);
}

}  // namespace softsensor
