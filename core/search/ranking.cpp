#include "search/ranking.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace softsensor {
namespace {

/// The element with the lowest loss, the first of equals. Null if none has a loss.
template <typename T, typename Loss>
const T* lowest(const std::vector<T>& candidates, Loss lossOf) {
    const T* best = nullptr;
    double bestLoss = HUGE_VAL;
    for (const T& candidate : candidates) {
        if (const double loss = lossOf(candidate); loss < bestLoss) {
            best = &candidate;
            bestLoss = loss;
        }
    }
    return best;
}

std::ptrdiff_t trainedFolds(const ModelRecord& model) {
    return std::ranges::count_if(model.folds, [](const FoldSummary& fold) { return !fold.failure; });
}

/// How much higher the model's mean loss is than the rival's. Some folds are easier than others, so only those count
/// that both have. Nothing if there are none.
std::optional<double> lagBehind(const ModelRecord& rival, const ModelRecord& model, const DatasetInfo& dataset) {
    double lag = 0;
    int shared = 0;
    for (const FoldSummary& fold : model.folds) {
        if (const FoldSummary* const same = rival.fold(fold.fold); same != nullptr && !same->failure && !fold.failure) {
            lag += validationLoss(fold.scores, dataset) - validationLoss(same->scores, dataset);
            ++shared;
        }
    }
    return shared > 0 ? std::optional(lag / shared) : std::nullopt;
}

/// Null if none has a trained fold. They are of one data set.
const ModelRecord* winnerOf(std::vector<const ModelRecord*> models, const ProjectContents& contents) {
    std::erase_if(models, [](const ModelRecord* model) { return trainedFolds(*model) == 0; });
    // A model that was stopped half-way, or lost a fold, counts only if there is no other.
    const auto isPartial = [](const ModelRecord* model) { return trainedFolds(*model) < model->foldCount; };
    if (!std::ranges::all_of(models, isPartial)) {
        std::erase_if(models, isPartial);
    }
    std::ranges::stable_sort(models, std::greater(), [](const ModelRecord* model) { return trainedFolds(*model); });
    const ModelRecord* best = nullptr;
    for (const ModelRecord* const model : models) {
        if (best == nullptr || lagBehind(*best, *model, contents.dataset(model->dataset)->info).value_or(0) < 0) {
            best = model;
        }
    }
    return best;
}

}  // namespace

double validationLoss(const Scores& scores, const DatasetInfo& dataset) {
    if (scores.accuracy) {
        return 100 - scores.accuracy->validation;
    }
    double loss = 0;
    for (std::size_t target = 0; target < dataset.targets.size(); ++target) {
        double scale = 0;
        for (const Baselines& fold : dataset.baselines) {
            scale += fold.mean.validation[target].mse / dataset.foldCount();
        }
        loss += scores.validation[target].mse / (scale > 0 ? scale : 1);
    }
    return loss;
}

std::vector<const ModelRecord*> rankedModels(const ProjectContents& contents, DatasetId dataset) {
    std::vector<const ModelRecord*> models;
    std::ptrdiff_t mostFolds = 0;
    for (const ModelRecord& model : contents.models) {
        if (model.dataset == dataset) {
            models.push_back(&model);
            mostFolds = std::max(mostFolds, trainedFolds(model));
        }
    }
    std::vector<const ModelRecord*> fullest = models;
    std::erase_if(fullest, [&](const ModelRecord* model) { return trainedFolds(*model) < mostFolds; });
    if (const ModelRecord* const yardstick = winnerOf(fullest, contents)) {
        std::multimap<double, const ModelRecord*> byLag;
        for (const ModelRecord* const model : models) {
            byLag.emplace(lagBehind(*yardstick, *model, contents.dataset(dataset)->info).value_or(HUGE_VAL), model);
        }
        std::ranges::transform(byLag, models.begin(), [](const auto& entry) { return entry.second; });
    }
    return models;
}

const ModelRecord* bestModel(const ProjectContents& contents, std::optional<DatasetId> dataset) {
    if (!dataset) {
        // Losses relative to different data cannot be compared, so the winners meet on their first target's MSE.
        const DatasetRecord* const best = lowest(contents.datasets, [&](const DatasetRecord& record) {
            const ModelRecord* const winner = bestModel(contents, record.id);
            return winner != nullptr ? winner->scores()->validation.front().mse : HUGE_VAL;
        });
        return best != nullptr ? bestModel(contents, best->id) : nullptr;
    }
    std::vector<ModelId> candidates;
    for (const ModelRecord& model : contents.models) {
        if (model.dataset == *dataset) {
            candidates.push_back(model.id);
        }
    }
    return bestAmong(contents, candidates);
}

const ModelRecord* bestAmong(const ProjectContents& contents, const std::vector<ModelId>& candidates) {
    std::vector<const ModelRecord*> models;
    for (const ModelId id : candidates) {
        if (const ModelRecord* const model = contents.model(id); model != nullptr && !model->spec.isFloat()) {
            models.push_back(model);
        }
    }
    return winnerOf(std::move(models), contents);
}

std::vector<const ModelRecord*> mostEconomical(std::vector<const ModelRecord*> ranked, std::size_t count) {
    std::vector<double> sizes;
    std::map<const ModelRecord*, std::ptrdiff_t> betters;
    for (const ModelRecord* const model : ranked) {
        const std::vector<int>& hidden = model->spec.hidden;
        const double size = model->spec.bits * (std::reduce(hidden.begin(), hidden.end(), 0.0));
        betters[model] = std::ranges::count_if(sizes, [size](double other) { return other <= size; });
        sizes.push_back(size);
    }
    std::ranges::stable_sort(ranked, {}, [&](const ModelRecord* model) { return betters[model]; });
    ranked.resize(std::min(ranked.size(), count));
    return ranked;
}

const FoldSummary* bestFold(const ModelRecord& model, const DatasetInfo& dataset) {
    return lowest(model.folds, [&](const FoldSummary& fold) {
        return fold.failure ? HUGE_VAL : validationLoss(fold.scores, dataset);
    });
}

}  // namespace softsensor
