#pragma once

#include "pages/widgets.h"
#include "search/goal.h"

namespace softsensor {

/// What to minimise, within which limits, and for how long to search.
class GoalForm : public QFrame {
public:
    /// `onEdit` is for the user's changes only.
    explicit GoalForm(const std::function<void()>& onEdit);

    /// It may be out of range: see devicesOf.
    Goal goal() const;
    void setGoal(const Goal& goal);

private:
    QComboBox* minimised_;
    std::array<QLineEdit*, kMeasures.size()> limits_{};
    QLineEdit* withinPercent_;
    QLineEdit* rate_;
    QComboBox* chip_;
    QLineEdit* minutes_;
    std::vector<std::pair<std::vector<std::string>, std::optional<std::string>>> chips_;  // The devices and the board.
};

}  // namespace softsensor
