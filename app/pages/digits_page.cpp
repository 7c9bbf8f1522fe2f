#include <QCheckBox>
#include <QFormLayout>
#include <QScrollArea>
#include <QSplitter>
#include <QTabWidget>

#include "pages/figure_views.h"
#include "pages/model_file_view.h"
#include "pages/page.h"
#include "pages/table_view.h"
#include "report/digit_figures.h"
#include "report/wording.h"

namespace softsensor {
namespace {

/// Tick boxes for the values of one setting.
template <typename T>
class Ticks {
public:
    struct Option {
        T value;
        const char* text;
        bool isTicked;
        const char* explanation;
    };

    QBoxLayout* layOut(const QString& title, std::initializer_list<Option> options,
                       const std::function<void()>& onClick) {
        QBoxLayout* layout = column({label(title, "small")}, 4);
        for (const Option& option : options) {
            QCheckBox* box = checkBox(option.text, option.text, onClick);
            box->setChecked(option.isTicked);
            box->setToolTip(plainTooltip(option.explanation));
            layout->addWidget(boxes_[option.value] = box);
        }
        return layout;
    }

    std::vector<T> ticked() const {
        std::vector<T> values;
        for (const auto& [value, box] : boxes_) {
            if (box->isChecked()) {
                values.push_back(value);
            }
        }
        return values;
    }

private:
    std::map<T, QCheckBox*> boxes_;
};

class DigitsPage : public Page {
public:
    explicit DigitsPage(Session& session) : Page(session, Needs::Nothing) {
        source_->setPlaceholderText("No model yet");
        count_->setObjectName("conversionCount");
        QFrame* settings = card(
            column({label("Approximate", "heading"), source_, {scrolling(panel(fields())), 1}, count_, approximate_}));
        settings->setFixedWidth(228);
        hint_->setAlignment(Qt::AlignCenter);
        results_ =
            splitter("digits", Qt::Vertical, {table_, 1}, {panel(row({{errors_, 4}, {counts_, 3}, {changes_, 3}})), 1});
        auto* tabs = new QTabWidget;
        tabs->setObjectName("digitTabs");
        tabs->addTab(tabPage(column({{hint_, 1}, {results_, 1}})), "This project's models");
        tabs->addTab(makeModelFileView(session), "A model file of any size");
        connect(tabs, &QTabWidget::currentChanged, settings, [settings](int tab) { settings->setEnabled(tab == 0); });
        setContent(row({settings, {card(column({tabs})), 1}}, kCardSpacing));
    }

private:
    QLayout* fields() {
        const auto onClick = [this] { refresh(); };
        digits_->setText("3, 2, 1");
        QFormLayout* typed = form();
        addField(*typed, "Digits", digits_,
                 "The signed powers of two that each weight keeps. A list makes a model for each.");
        addField(*typed, "Bits", bits_, "Of the activations. By default the model's own.");
        return column(
            {typed,
             methods_.layOut(
                 "Method",
                 {{ConversionMethod::Plain, "plain", true, "As Zaman et al.: cuts each weight to its leading digits."},
                  {ConversionMethod::Nearest, "nearest", true,
                   "First scales each neuron, so that its weights lose less."},
                  {ConversionMethod::FineTuned, "fine-tuned", true, "Then trains on, with the digits in the loop."}},
                 onClick),
             widths_.layOut("Word width",
                            {{16, "16 bits", true, "Weights far below the largest one become zero."},
                             {32, "32 bits", false, "Keeps even tiny weights, in a larger circuit."}},
                            onClick),
             scales_.layOut("Fixed-point format",
                            {{DigitScale::Dynamic, "dynamic", true, "One for each layer."},
                             {DigitScale::Static, "static", false, "One for the whole network."}},
                            onClick),
             Part::gap()},
            10);
    }

    /// The selected model, or the one that it approximates. Null if there is none.
    const ModelRecord* source() const {
        const ModelRecord* model = session_.model();
        const bool isApproximation = model != nullptr && model->spec.budget() != nullptr;
        const ModelRecord* original =
            isApproximation ? session_.contents()->model(ModelId(model->spec.conversion->source)) : nullptr;
        return original != nullptr ? original : model;
    }

    Result<ConversionRequest> request() const {
        if (source() == nullptr) {
            return fail("there is no model to approximate", "Train or import one first.");
        }
        ConversionRequest asked{.source = source()->id,
                                .wordBits = widths_.ticked(),
                                .scales = scales_.ticked(),
                                .methods = methods_.ticked()};
        asked.digits = TRY(parseIntegerList(digits_->text().toStdString()));
        asked.bits = TRY(parseIntegerList(bits_->text().toStdString()));
        if (asked.digits.empty() || asked.wordBits.empty() || asked.scales.empty() || asked.methods.empty()) {
            return failUsage("a setting is empty", "Give the digits, and tick a box in each group.");
        }
        return asked;
    }

    void refresh() override {
        const ProjectContents& contents = *session_.contents();
        const auto specs = request().and_then(std::bind_front(expandConversions, std::cref(contents)));
        count_->setText(specs ? qt(counted(std::ssize(*specs), "model")) + ". Those already made are kept."
                              : qt(specs.error()));
        setRole(*count_, specs || source() == nullptr ? "muted" : "problem");
        setAvailable(*approximate_, specs ? QString() : count_->text());
        if (shown_.sees(session_.contents(), session_.modelId(), session_.target())) {
            showSources();
            showApproximations();
        }
    }

    void showSources() {
        QStringList names;
        sourceIds_.clear();
        for (const ModelRecord& model : session_.contents()->models) {
            if (model.dataset == session_.dataset()->id && (model.spec.budget() == nullptr || &model == source())) {
                names.append(qt(modelName(model)));
                sourceIds_.append(model.id);
            }
        }
        setChoices(*source_, names, source() != nullptr ? static_cast<int>(sourceIds_.indexOf(source()->id)) : -1);
    }

    void showApproximations() {
        const ProjectContents& contents = *session_.contents();
        const auto models =
            source() != nullptr ? approximationsOf(contents, source()->id) : std::vector<const ModelRecord*>();
        hint_->setHidden(!models.empty());
        results_->setHidden(models.empty());
        if (models.empty()) {
            return;
        }
        table_->setTable(digitTable(contents, source()->id, session_.target()));
        table_->mark(session_.modelId());
        errors_->setFigure(digitErrorChart(contents, source()->id, session_.target()));
        const FoldSummary* fold = session_.fold();
        const bool hasDigits = fold != nullptr && fold->digits;
        counts_->setHidden(!hasDigits);
        changes_->setHidden(!hasDigits);
        if (hasDigits) {
            counts_->setFigure(digitCountChart(*fold->digits));
            changes_->setFigure(weightErrorChart(*fold->digits));
        }
    }

    ChangeDetector<std::shared_ptr<const ProjectContents>, std::optional<ModelId>, std::size_t> shown_;
    QList<ModelId> sourceIds_;
    Ticks<ConversionMethod> methods_;
    Ticks<int> widths_;
    Ticks<DigitScale> scales_;

    QComboBox* source_ =
        choice("approximatedModel", {}, [this](int index) { session_.selectModel(sourceIds_.at(index)); });
    QLineEdit* digits_ = field("digits", "such as 3, 2, 1", [this] { refresh(); });
    QLineEdit* bits_ = field("approximatedBits", "automatic", [this] { refresh(); });
    QLabel* count_ = paragraph();
    QPushButton* approximate_ = button(
        "approximate", "Approximate", "Makes and scores these models in the background.",
        [this] { actions::convert(session_, *request()); }, "primary");
    QLabel* hint_ = paragraph(
        "A weight of a few signed powers of two needs no multiplier, only shifts and additions.\n"
        "Press Approximate to see what that costs in accuracy.",
        "muted");
    QWidget* results_ = nullptr;
    TableView* table_ = new TableView(session_, "approximations", [this](ModelId id) { session_.selectModel(id); });
    ChartView* errors_ = chartView(session_, "errorByDigits");
    ChartView* counts_ = chartView(session_, "digitCounts");
    ChartView* changes_ = chartView(session_, "weightErrors");
};

}  // namespace

Page* makeDigitsPage(Session& session) {
    return new DigitsPage(session);
}

}  // namespace softsensor
