#pragma once
// Small FP32 networks that tell, at a bounded cost, which of several encodings of the inputs serves best.

#include <functional>
#include <stop_token>

#include "train/encoding.h"

namespace softsensor {

/// As a share of a target's variance. Probes that both fit almost exactly differ by this much by chance.
inline constexpr double kNegligibleLoss = 1e-4;

struct ProbeScore {
    std::vector<double> foldLosses;  // On the validation rows. Infinite where the probe diverged.
    double firstTargetMse = 0;       // In its units.

    double loss() const;
    /// In the mean by more than `share` of the other's loss, and in most of the folds.
    bool beats(const ProbeScore& other, double share) const;
};

class Prober {
public:
    /// Keeps a sample of the data set, in stretches of neighbouring rows, without the targets of its test rows.
    Prober(const Dataset& dataset, std::uint64_t seed, int threads, std::stop_token stop);

    const Dataset& sample() const { return sample_; }
    /// Those of the sample that are probed.
    std::size_t foldCount() const { return folds_.size(); }
    const RowList& trainingRows(std::size_t fold) const { return folds_[fold].training; }

    /// Spreads the calls over the threads. Fails only if it is cancelled, or if a call fails.
    Result<void> forEach(std::size_t count, const std::function<Result<void>(std::size_t)>& task) const;

    /// Trains a probe per fold on unrounded inputs, and scores it once per entry of `inputBits`.
    Result<std::vector<ProbeScore>> score(const std::function<EncodingRequest(std::size_t fold)>& requestFor,
                                          const std::vector<std::optional<int>>& inputBits) const;

    /// Trains a probe per fold, and gives its absolute errors in the targets' units: a row per validation row, fold
    /// after fold. Unlike scores, these can be compared between encodings that scale the targets differently.
    Result<Matrix<double>> validationErrors(const EncodingRequest& request) const;

private:
    struct Fold {
        RowList training;
        RowList validation;
    };

    struct Probe {
        Encoding encoding;
        Parameters parameters;
        Samples validation;
    };

    /// Nothing if the values cannot be scaled, or if training diverges.
    Result<std::optional<Probe>> train(std::size_t index, const EncodingRequest& request, double channelLimit) const;
    Result<std::vector<Losses>> probeFold(std::size_t index, const EncodingRequest& request,
                                          const std::vector<std::optional<int>>& inputBits) const;

    Dataset sample_;
    std::vector<Fold> folds_;
    std::uint64_t seed_;
    int threads_;
    std::stop_token stop_;
};

}  // namespace softsensor
