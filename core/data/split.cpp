#include "data/split.h"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "base/random.h"

namespace softsensor {
namespace {

// Seven folds and the test take an eighth of the rows each, as in Ling et al.
constexpr std::size_t kRoleCount = 8;
constexpr std::size_t kBlockCount = 5 * kRoleCount;
constexpr std::size_t kFewestRows = 2 * kRoleCount;

/// The test's turn is in the middle of each round, so that it lies inside the record, not at an end.
RowRole roleOfTurn(std::size_t turn) {
    constexpr std::array<RowRole, kRoleCount> kRound{0, 1, 2, kTestRow, 3, 4, 5, 6};
    return kRound[turn % kRoleCount];
}

/// Neighbouring samples resemble each other, so a few are left out wherever the role changes. No test row is.
void openGaps(std::vector<RowRole>& roles) {
    const std::size_t gap = std::min<std::size_t>(roles.size() / kBlockCount / 12, 64);
    const std::vector<RowRole> original = roles;
    for (std::size_t row = 1; row < roles.size(); ++row) {
        if (original[row] != original[row - 1]) {
            std::fill_n(&roles[original[row] == kTestRow ? row - gap : row], gap, kUnusedRow);
        }
    }
}

template <typename Predicate>
RowList rowsWhere(const std::vector<RowRole>& roles, Predicate matches) {
    RowList rows;
    for (std::size_t row = 0; row < roles.size(); ++row) {
        if (matches(roles[row])) {
            rows.push_back(row);
        }
    }
    return rows;
}

}  // namespace

int Split::foldCount() const {
    return roles.empty() ? 0 : std::max(0, std::ranges::max(roles) + 1);
}

RowList Split::trainingRows(int fold) const {
    return rowsWhere(roles, [fold](RowRole role) { return role == kTrainingRow || (role >= 0 && role != fold); });
}

RowList Split::validationRows(int fold) const {
    return rowsWhere(roles, [fold](RowRole role) { return role == fold; });
}

RowList Split::testRows() const {
    return rowsWhere(roles, [](RowRole role) { return role == kTestRow; });
}

Result<void> validate(const Split& split) {
    const auto lacks = [](const std::string& what) {
        return fail("the split has no " + what,
                    "It needs test rows, and folds from 0 up that each have rows to validate and to train on.");
    };
    if (split.testRows().empty()) {
        return lacks("test rows");
    }
    for (int fold = 0; fold < std::max(1, split.foldCount()); ++fold) {
        if (split.validationRows(fold).empty() || split.trainingRows(fold).empty()) {
            return lacks(fmt::format("validation or training rows for fold {}", fold));
        }
    }
    return {};
}

Result<Split> makeSplit(SplitKind kind, std::size_t rowCount) {
    if (rowCount < kFewestRows) {
        return fail(fmt::format("only {} rows are complete, and training needs at least {}", rowCount, kFewestRows),
                    "Record more samples, or leave out the columns that have empty cells.");
    }
    std::vector<RowRole> roles(rowCount);
    const std::size_t blocks = rowCount < kBlockCount ? kRoleCount : kBlockCount;
    for (std::size_t row = 0; row < rowCount; ++row) {
        if (kind == SplitKind::Forward) {
            const std::size_t eighth = row * kRoleCount / rowCount;
            roles[row] = eighth == kRoleCount - 1 ? kTestRow : eighth == kRoleCount - 2 ? RowRole{0} : kTrainingRow;
        } else {
            roles[row] = roleOfTurn(row * blocks / rowCount);
        }
    }
    if (kind == SplitKind::Shuffled) {
        Random(1).shuffle(std::span(roles));
    } else {
        openGaps(roles);
    }
    return Split{std::move(roles)};
}

}  // namespace softsensor
