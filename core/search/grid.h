#pragma once

#include <vector>

#include "train/model_spec.h"

namespace softsensor {

inline constexpr std::size_t kMaxGridModels = 10'000;

/// Every combination of these is a model.
struct Grid {
    std::vector<int> layers{4};  // As the paper counts: 4 is one hidden layer.
    std::vector<int> neurons{10};
    std::vector<int> hidden;  // The width of each hidden layer. If set, it replaces `layers` and `neurons`.
    std::vector<int> bits{kFloatBits, 8};
    WidthOverrides widths;
    TrainingSettings training;
    std::optional<int> folds;  // The first so many of the split. All if empty.
    /// The maps of each convolution, for images. If set, only `hidden` follows them.
    std::vector<int> convolutions;
    /// Trains each model by the paper's recipe too, with so many restarts, as a baseline that is not built.
    std::optional<int> baselineRestarts;
    std::vector<std::string>
        shapes;  // Such as "4x10", or lists of them. If set, it replaces `layers`, `neurons` and `hidden`.

    bool operator==(const Grid&) const = default;
};

/// The 16 shapes and 4 precisions of Ling et al.
Grid paperGrid();

/// The LeNet of Zaman et al., with 3,246 parameters on MNIST, in FP32 and at 8 bits.
Grid lenetGrid();

/// Resolved specs, without repeats. What is out of range is a usage error.
Result<std::vector<ModelSpec>> expandGrid(const Grid& grid);

/// Reads a list as a user types it: "4, 5" or "4 5".
Result<std::vector<int>> parseIntegerList(std::string_view text);

}  // namespace softsensor
