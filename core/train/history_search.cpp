#include "train/history_search.h"

#include <cmath>

#include "train/sampling.h"
#include "train/tap_screening.h"

namespace softsensor {
namespace {

constexpr double kLeastGain = 0.05;
/// A tap costs cycles and memory, so each must lower the loss by this share.
constexpr double kTapPrice = 0.005;
constexpr std::size_t kMostBankTaps = 48;
constexpr std::array<std::size_t, 5> kScreenedCounts{1, 2, 4, 8, 16};

/// A way to choose taps, which can be cross-validated as a whole.
struct TapRule {
    std::vector<int> bank;     // The shifts of the averages that every channel gets.
    std::size_t screened = 0;  // How many of the screened taps follow.

    std::vector<HistoryTap> taps(std::size_t channels, std::span<const HistoryTap> screening) const {
        std::vector<HistoryTap> result;
        for (const int shift : bank) {
            for (std::size_t channel = 0; channel < channels; ++channel) {
                result.push_back({.channel = static_cast<int>(channel), .kind = TapKind::Average, .length = shift});
            }
        }
        for (const HistoryTap& tap : screening.first(std::min(screened, screening.size()))) {
            if (std::ranges::find(result, tap) == result.end()) {
                result.push_back(tap);
            }
        }
        return result;
    }
};

class Search {
public:
    Search(const Prober& prober, const EncodingRequest& inputs, const ProbeScore& without)
        : prober_(prober), inputs_(inputs), without_(without), best_(without) {}

    /// Each fold screens on its own training rows, so that its validation rows judge the screening too.
    Result<void> screen() {
        return prober_.forEach(screenings_.size(), [&](std::size_t index) -> Result<void> {
            const Dataset& sample = prober_.sample();
            const RowList rows =
                index < prober_.foldCount() ? prober_.trainingRows(index) : developmentRows(sample.split);
            screenings_[index] = screenTaps(sample, rows, inputs_, kScreenedCounts.back());
            return {};
        });
    }

    Result<void> consider(const TapRule& rule) {
        const std::vector<HistoryTap> taps = rule.taps(channels(), screenings_.back());
        if (taps.empty() || rule.bank.size() * channels() > kMostBankTaps ||
            std::ranges::find(tried_, taps) != tried_.end()) {
            return {};
        }
        tried_.push_back(taps);
        const auto requestFor = [&](std::size_t fold) {
            EncodingRequest request = inputs_;
            request.history = rule.taps(channels(), screenings_[fold]);
            return request;
        };
        const ProbeScore score = TRY(prober_.score(requestFor, {std::nullopt})).front();
        const double extraTaps = static_cast<double>(std::ssize(taps) - std::ssize(bestTaps_));
        const bool helps = score.beats(without_, kLeastGain) && score.loss() < without_.loss() - kNegligibleLoss;
        if (helps && score.loss() * std::pow(1 + kTapPrice, extraTaps) < best_.loss()) {
            best_ = score;
            bestRule_ = rule;
            bestTaps_ = taps;
        }
        return {};
    }

    const TapRule& bestRule() const { return bestRule_; }
    HistoryChoice choice() const {
        return {.taps = bestTaps_,
                .validationMseWithout = without_.firstTargetMse,
                .validationMseWith = best_.firstTargetMse};
    }

private:
    std::size_t channels() const { return prober_.sample().inputs.readings.columns(); }

    const Prober& prober_;
    const EncodingRequest& inputs_;
    const ProbeScore& without_;
    /// One per fold, and then one from the rows of all folds.
    std::vector<std::vector<HistoryTap>> screenings_{prober_.foldCount() + 1};
    std::vector<std::vector<HistoryTap>> tried_;
    ProbeScore best_;
    TapRule bestRule_;
    std::vector<HistoryTap> bestTaps_;
};

}  // namespace

Result<HistoryChoice> searchHistory(const Prober& prober, const EncodingRequest& inputs, const ProbeScore& without) {
    Search search(prober, inputs, without);
    TRY(search.screen());
    for (const std::vector<int>& bank : {std::vector{2}, {4}, {1, 3}, {2, 4}, {3, 5}, {1, 3, 5}, {2, 4, 6}}) {
        TRY(search.consider({.bank = bank}));
    }
    const std::vector<int> bestBank = search.bestRule().bank;
    for (const std::size_t count : kScreenedCounts) {
        TRY(search.consider({.screened = count}));
    }
    for (const std::size_t count : {2, 4}) {
        TRY(search.consider({.bank = bestBank, .screened = count}));
    }
    return search.choice();
}

}  // namespace softsensor
