#include "train/fence_search.h"

#include <cmath>

#include "train/sampling.h"

namespace softsensor {
namespace {

constexpr double kLeastGain = 0.1;
constexpr double kNoFence = 1e30;
/// The steps between let a column keep its peaks and still lose a glitch that lies far beyond them.
constexpr std::array kWiderFences{32.0, 512.0, kNoFence};
/// Bounds the number of probes on wide data.
constexpr std::size_t kMostSingleColumns = 8;

/// Channels and then targets are its columns.
class Search {
public:
    Search(const Prober& prober, EncodingRequest request, Encoding usual)
        : prober_(prober), request_(std::move(request)), usual_(std::move(usual)) {
        best_.assign(channels(), kInputFence);
        best_.resize(channels() + usual_.outputs.size(), kTargetFence);
    }

    /// Leaves out those whose outliers lie within the headroom of the codes.
    std::vector<std::size_t> columnsWithOutliers() const {
        const std::vector<double> growth = growthWith(std::vector(best_.size(), kNoFence));
        std::vector<std::size_t> columns = allRows(growth.size());
        std::erase_if(columns, [&](std::size_t column) { return !(growth[column] > kWideCodeSpan / kChannelSpan); });
        return columns;
    }

    /// Moves the fences of those columns, and keeps them there if that is clearly better.
    Result<void> consider(std::span<const std::size_t> columns, double fence) {
        std::vector<double> candidate = best_;
        for (const std::size_t column : columns) {
            candidate[column] = fence;
        }
        if (tried_.empty()) {
            tried_.push_back(growthWith(best_));
            bestErrors_ = TRY(prober_.validationErrors(requestWith(best_)));
        }
        std::vector<double> growth = growthWith(candidate);
        if (growth.empty() || std::ranges::find(tried_, growth) != tried_.end()) {
            return {};
        }
        tried_.push_back(std::move(growth));
        Matrix<double> errors = TRY(prober_.validationErrors(requestWith(candidate)));
        if (beatsBest(errors)) {
            best_ = std::move(candidate);
            bestErrors_ = std::move(errors);
        }
        return {};
    }

    double usualFence(std::size_t column) const { return column < channels() ? kInputFence : kTargetFence; }
    Fences choice() const { return requestWith(best_).fences; }

private:
    std::size_t channels() const { return usual_.inputStage.channels.size(); }

    EncodingRequest requestWith(const std::vector<double>& fences) const {
        const auto firstTarget = fences.begin() + static_cast<std::ptrdiff_t>(channels());
        EncodingRequest request = request_;
        request.fences = {{fences.begin(), firstTarget}, {firstTarget, fences.end()}};
        return request;
    }

    /// Per column, its scale over that with the usual fence. Empty if the values cannot be scaled.
    std::vector<double> growthWith(const std::vector<double>& fences) const {
        const Dataset& sample = prober_.sample();
        const std::optional<Encoding> wide = fitEncoding(sample, developmentRows(sample.split), requestWith(fences));
        std::vector<double> growth;
        for (std::size_t index = 0; wide && index < channels(); ++index) {
            const double gain = wide->inputStage.channels[index].terms.back().gain;
            growth.push_back(gain != 0 ? usual_.inputStage.channels[index].terms.back().gain / gain : 1);
        }
        for (std::size_t index = 0; wide && index < usual_.outputs.size(); ++index) {
            growth.push_back(wide->outputs[index].gain / usual_.outputs[index].gain);
        }
        return growth;
    }

    /// By the squared error, in which peaks weigh as they do in the reports. All targets count equally.
    bool beatsBest(const Matrix<double>& errors) const {
        double logRatios = 0;
        for (std::size_t target = 0; target < errors.columns(); ++target) {
            const double deviation = usual_.outputs[target].gain;
            double squares = kNegligibleLoss * static_cast<double>(errors.rows());
            double bestSquares = squares;
            for (std::size_t row = 0; row < errors.rows(); ++row) {
                const double error = errors(row, target) / deviation;
                const double bestError = bestErrors_(row, target) / deviation;
                // What both miss by more than a deviation is a wild target. It would drown the other rows.
                const double wild = std::max(std::min(error, bestError) - 1, 0.0);
                squares += std::pow(error - wild, 2);
                bestSquares += std::pow(bestError - wild, 2);
            }
            logRatios += std::log(squares / bestSquares);
        }
        return logRatios < std::log(1 - kLeastGain);
    }

    const Prober& prober_;
    EncodingRequest request_;
    Encoding usual_;
    std::vector<double> best_;
    Matrix<double> bestErrors_;
    std::vector<std::vector<double>> tried_;  // As growths, since many fences give the same scales.
};

}  // namespace

Result<Fences> searchFences(const Prober& prober, EncodingRequest request) {
    request.fences = {};
    std::optional<Encoding> usual = fitEncoding(prober.sample(), developmentRows(prober.sample().split), request);
    if (!usual) {
        return Fences{};
    }
    Search search(prober, std::move(request), std::move(*usual));
    const std::vector<std::size_t> columns = search.columnsWithOutliers();
    if (columns.empty()) {
        return Fences{};
    }
    // Together first, because a peak of a target can be learnt only along with that of its cause.
    for (const double fence : kWiderFences) {
        TRY(search.consider(columns, fence));
    }
    for (const std::size_t& column : std::span(columns).last(std::min(columns.size(), kMostSingleColumns))) {
        TRY(search.consider({&column, 1}, search.usualFence(column)));
        TRY(search.consider({&column, 1}, kNoFence));
    }
    return search.choice();
}

}  // namespace softsensor
