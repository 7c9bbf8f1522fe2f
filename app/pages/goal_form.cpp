#include "pages/goal_form.h"

#include <QFormLayout>

#include "device/board.h"

namespace softsensor {

GoalForm::GoalForm(const std::function<void()>& onEdit)
    : minimised_(choice("minimised", choicesOf<Measure>(), [onEdit](int) { onEdit(); })),
      withinPercent_(numberField("withinPercent", "no limit", onEdit)),
      rate_(numberField("rate", "not given", onEdit)),
      chip_(choice("chip", {}, [onEdit](int) { onEdit(); })),
      minutes_(numberField("minutes", {}, onEdit)) {
    QFormLayout* fields = form();
    const auto addLimit = [&](Measure measure, const QString& title, const QString& explanation) {
        QLineEdit*& editor = limits_.at(static_cast<std::size_t>(measure));
        editor = numberField("most-" + qt(nameOf(measure)), "no limit", onEdit);
        addField(*fields, title, editor, explanation);
    };
    addField(*fields, "Minimise", minimised_, "What decides among the designs that meet the limits.");
    addField(*fields, "Chip or board", chip_, "A board fixes the chip, its pins and its clock.");
    addField(*fields, "Samples a second", rate_,
             "The circuit must keep up with them. Its power is then the average over busy and idle time.");
    addField(*fields, "Minutes to search", minutes_,
             "For the search, and for verifying and synthesising the best design.");
    fields->addRow(label("At most", "heading"));
    addLimit(Measure::Error, "MSE", "The mean squared error on the validation rows, for the first target.");
    addField(*fields, "% over best MSE", withinPercent_, "How far the error may lie above the lowest that is found.");
    addLimit(Measure::Latency, "Latency, µs", "From a sample to its result, without the link to the host.");
    addLimit(Measure::Energy, "Energy, µJ", "For one inference, estimated.");
    addLimit(Measure::Power, "Power, mW", "Estimated: while the circuit computes, or on average at your sample rate.");
    addLimit(Measure::Area, "Area, LUTs", "The chip's logic. The iCE40UP5K has 5,280, and the XC7S15 has 8,000.");
    addLimit(Measure::Price, "Price, €", "Of one chip.");
    chip_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    fields->setContentsMargins(0, 0, 2, 0);
    setLayout(fields);
    setGoal({});
}

Goal GoalForm::goal() const {
    Goal goal{.minimised = static_cast<Measure>(minimised_->currentIndex()),
              .withinPercent = amountIn(*withinPercent_),
              .rateHz = amountIn(*rate_),
              .minutes = amountIn(*minutes_).value_or(0)};
    std::ranges::transform(limits_, goal.limits.begin(), [](const QLineEdit* editor) { return amountIn(*editor); });
    std::tie(goal.devices, goal.board) = chips_.at(chip_->currentIndex());
    return goal;
}

void GoalForm::setGoal(const Goal& goal) {
    minimised_->setCurrentIndex(static_cast<int>(goal.minimised));
    for (std::size_t index = 0; index < limits_.size(); ++index) {
        setAmount(*limits_.at(index), goal.limits.at(index));
    }
    setAmount(*withinPercent_, goal.withinPercent);
    setAmount(*rate_, goal.rateHz);
    setAmount(*minutes_, goal.minutes);

    QStringList names{"any"};
    chips_ = {{}};
    for (const Device& device : builtInDevices()) {
        names.append(qt(device.name));
        chips_.push_back({{device.id}, {}});
    }
    for (const Board& board : builtInBoards()) {
        names.append(qt(board.name));
        chips_.push_back({{}, board.id});
    }
    const auto index = std::ranges::find(chips_, std::pair(goal.devices, goal.board)) - chips_.begin();
    if (index == names.size()) {  // The command line may name several, or files.
        names.append("as in the last search");
        chips_.emplace_back(goal.devices, goal.board);
    }
    setChoices(*chip_, names, static_cast<int>(index));
}

}  // namespace softsensor
