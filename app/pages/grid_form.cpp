#include "pages/grid_form.h"

#include <QFormLayout>

#include <fmt/format.h>

#include "pages/widgets.h"
#include "session/session.h"
#include "train/recipe.h"

namespace softsensor {
namespace {

constexpr const char* kAutomatic = "automatic";

QString textOf(const std::vector<int>& values) {
    QStringList texts;
    for (const int value : values) {
        texts.append(QString::number(value));
    }
    return texts.join(", ");
}

QString textOf(std::optional<int> value) {
    return value ? QString::number(*value) : QString();
}

/// The error names the field.
Result<std::vector<int>> listIn(const QLineEdit& editor) {
    if (editor.text().trimmed().isEmpty()) {
        return {};
    }
    return parseIntegerList(editor.text().toStdString()).map_error([&editor](Error error) {
        error.cause = editor.accessibleName().toStdString() + ": " + error.cause;
        return error;
    });
}

Result<std::optional<int>> numberIn(const QLineEdit& editor) {
    const std::vector<int> values = TRY(listIn(editor));
    if (values.size() > 1) {
        return failUsage(editor.accessibleName().toStdString() + " takes one number", "Remove the others.");
    }
    return values.empty() ? std::nullopt : std::optional(values.front());
}

class GridForm : public QFrame {
public:
    explicit GridForm(Session& session) : session_(session) {
        QFrame* advanced = panel(advancedFields());
        advanced->hide();
        QPushButton* unfold = button("advanced", "Show advanced settings", {}, {}, "link");
        connect(unfold, &QPushButton::clicked, this, [unfold, advanced] {
            advanced->setHidden(!advanced->isHidden());
            unfold->setText(advanced->isHidden() ? "Show advanced settings" : "Hide advanced settings");
        });
        setLayout(column({basicFields(), row({unfold, Part::gap()}), advanced, Part::gap()}, 6));
        layout()->setContentsMargins(0, 0, 2, 0);
        for (QLabel* caption : findChildren<QLabel*>()) {
            caption->setFixedWidth(104);  // So that the two forms line up.
        }
        connect(&session, &Session::planReplaced, this, &GridForm::fill);
        fill();
    }

private:
    QLineEdit* text(const QString& name, const QString& placeholder) {
        return field(name, placeholder, [this] { publish(); });
    }
    QComboBox* list(const QString& name, const QStringList& items) {
        return choice(name, items, [this](int) { publish(); });
    }

    QLayout* basicFields() {
        QFormLayout* fields = form();
        addField(*fields, "Layers", layers_,
                 "Counted as Ling et al. count: 4 is one hidden layer, 5 is two. A list such as 4, 5, 6 trains each.");
        addField(*fields, "Neurons", neurons_, "In each hidden layer. More can be more accurate, and cost more chip.");
        addField(*fields, "Or only these", shapes_,
                 "Layers by neurons, for some shapes instead of every combination. This replaces layers and neurons.");
        addField(*fields, "Or each layer", hidden_,
                 "The neurons of each hidden layer of one network. This replaces layers and neurons.");
        addField(*fields, "Convolutions", convolutions_,
                 "For images: the maps of each 5 by 5 convolution, which 2 by 2 pooling follows. This too replaces "
                 "layers and neurons.");
        addField(*fields, "Bits", bits_,
                 "Of weights and activations, from 2 to 16. Fewer bits make a smaller circuit. "
                 "32 is floating point (FP32): a baseline that does not become a circuit.");
        addField(*fields, "Recipe", recipe_,
                 "Tuned is our best way to train. Paper follows Ling et al. to the letter.");
        addField(*fields, "History", history_,
                 "Auto lets the model remember recent readings where that lowers the validation error. "
                 "None uses only the present reading.");
        return fields;
    }

    QLayout* advancedFields() {
        QFormLayout* fields = form();
        addField(*fields, "Input bits", inputBits_, "The width of the sensor readings inside the circuit.");
        addField(*fields, "Output bits", outputBits_, "The width of the circuit's result.");
        addField(*fields, "Weight bits", weightBits_,
                 "One width for each weight matrix: the hidden layers, then the output.");
        addField(*fields, "Activation bits", activationBits_, "One width for each hidden layer.");
        addField(*fields, "Start from", start_,
                 "Whether a quantised model starts from random weights or from trained FP32 ones.");
        addField(*fields, "Engine", engine_, "Fused is our own fast code. Torch trains with LibTorch, more slowly.");
        addField(*fields, "Folds", folds_, "How many of the split's folds to train. Errors are means over them.");
        addField(*fields, "Restarts", restarts_, "Trainings for each fold. The best on validation error is kept.");
        addField(*fields, "Paper baseline", baselineRestarts_,
                 "Also trains each model by the paper's recipe, with this many restarts, to compare with.");
        addField(*fields, "Epochs", epochs_, "The most passes over the training rows.");
        addField(*fields, "Patience", patience_,
                 "Training stops after this many epochs without progress. 0 never stops early.");
        addField(*fields, "Seed", seed_, "The same seed gives the same weights.");
        return fields;
    }

    void fill() {
        const Grid& grid = session_.grid();
        layers_->setText(textOf(grid.layers));
        neurons_->setText(textOf(grid.neurons));
        shapes_->setText(qt(fmt::format("{}", fmt::join(grid.shapes, ", "))));
        hidden_->setText(textOf(grid.hidden));
        convolutions_->setText(textOf(grid.convolutions));
        bits_->setText(textOf(grid.bits));
        inputBits_->setText(textOf(grid.widths.inputBits));
        outputBits_->setText(textOf(grid.widths.outputBits));
        weightBits_->setText(textOf(grid.widths.weightBits));
        activationBits_->setText(textOf(grid.widths.activationBits));
        recipe_->setCurrentIndex(static_cast<int>(grid.training.recipe));
        engine_->setCurrentIndex(static_cast<int>(grid.training.engine));
        setOptionalChoice(*history_, grid.training.history);
        setOptionalChoice(*start_, grid.training.start);
        folds_->setText(textOf(grid.folds));
        restarts_->setText(textOf(grid.training.restarts));
        baselineRestarts_->setText(textOf(grid.baselineRestarts));
        epochs_->setText(textOf(grid.training.epochs));
        patience_->setText(textOf(grid.training.patience));
        seed_->setText(QString::number(grid.training.seed));
        showWhatFollows();
    }

    Result<Grid> read() const {
        Grid grid;
        grid.layers = TRY(listIn(*layers_));
        grid.neurons = TRY(listIn(*neurons_));
        if (!shapes_->text().trimmed().isEmpty()) {
            grid.shapes = {shapes_->text().toStdString()};
        }
        grid.hidden = TRY(listIn(*hidden_));
        grid.convolutions = TRY(listIn(*convolutions_));
        grid.bits = TRY(listIn(*bits_));
        grid.widths.inputBits = TRY(numberIn(*inputBits_));
        grid.widths.outputBits = TRY(numberIn(*outputBits_));
        grid.widths.weightBits = TRY(listIn(*weightBits_));
        grid.widths.activationBits = TRY(listIn(*activationBits_));
        grid.folds = TRY(numberIn(*folds_));
        grid.training.recipe = static_cast<Recipe>(recipe_->currentIndex());
        grid.training.engine = static_cast<Engine>(engine_->currentIndex());
        grid.training.history = optionalChoice<HistoryMode>(*history_);
        grid.training.start = optionalChoice<StartPoint>(*start_);
        grid.training.restarts = TRY(numberIn(*restarts_));
        grid.baselineRestarts = TRY(numberIn(*baselineRestarts_));
        grid.training.epochs = TRY(numberIn(*epochs_));
        grid.training.patience = TRY(numberIn(*patience_));
        bool isNumber = false;
        grid.training.seed = seed_->text().toULongLong(&isNumber);
        if (!isNumber) {
            return failUsage("the seed is not a whole number", "Use one from 0 up.");
        }
        return grid;
    }

    void publish() {
        showWhatFollows();
        session_.editGrid(read());
    }

    void showWhatFollows() {
        const RecipeRules& rules = rulesOf(static_cast<Recipe>(recipe_->currentIndex()));
        history_->setItemText(0, "the recipe's: " + qt(nameOf(rules.history)));
        start_->setItemText(0, "the recipe's: " + qt(nameOf(rules.start)));
        layers_->setEnabled((shapes_->text() + hidden_->text() + convolutions_->text()).trimmed().isEmpty());
        neurons_->setEnabled(layers_->isEnabled());
        hidden_->setEnabled(shapes_->text().trimmed().isEmpty());
    }

    Session& session_;
    QLineEdit* layers_ = text("layers", "such as 4, 5");
    QLineEdit* neurons_ = text("neurons", "such as 10, 30");
    QLineEdit* shapes_ = text("shapes", "such as 4x10, 5x30");
    QLineEdit* hidden_ = text("hidden", "such as 30, 20");
    QLineEdit* convolutions_ = text("convolutions", "for images, such as 4, 12");
    QLineEdit* bits_ = text("bits", "such as 32, 8");
    QComboBox* recipe_ = list("recipe", choicesOf<Recipe>());
    QComboBox* history_ = list("history", choicesOf<HistoryMode>({QString()}));
    QLineEdit* inputBits_ = text("inputBits", kAutomatic);
    QLineEdit* outputBits_ = text("outputBits", kAutomatic);
    QLineEdit* weightBits_ = text("weightBits", "as Bits");
    QLineEdit* activationBits_ = text("activationBits", "as Bits");
    QComboBox* start_ = list("start", choicesOf<StartPoint>({QString()}));
    QComboBox* engine_ = list("engine", choicesOf<Engine>());
    QLineEdit* folds_ = text("folds", "all");
    QLineEdit* restarts_ = text("restarts", kAutomatic);
    QLineEdit* baselineRestarts_ = text("baselineRestarts", "none, or its restarts");
    QLineEdit* epochs_ = text("epochs", kAutomatic);
    QLineEdit* patience_ = text("patience", kAutomatic);
    QLineEdit* seed_ = text("seed", {});
};

}  // namespace

QWidget* makeGridForm(Session& session) {
    return new GridForm(session);
}

}  // namespace softsensor
