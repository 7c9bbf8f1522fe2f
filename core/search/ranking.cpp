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

/// Some folds are easier than others, so means over different folds cannot be compared.
bool winsOnSharedFolds(const ModelRecord& challenger, const ModelRecord& holder, const DatasetInfo& dataset) {
    double lead = 0;
    for (const FoldSummary& fold : challenger.folds) {
        if (const FoldSummary* const rival = holder.fold(fold.fold);
            rival != nullptr && !rival->failure && !fold.failure) {
            lead += validationLoss(rival->scores, dataset) - validationLoss(fold.scores, dataset);
        }
    }
    return lead > 0;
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

double validationLoss(const ModelRecord& model, const ProjectContents& contents) {
    const std::optional<Scores> scores = model.scores();
    return scores ? validationLoss(*scores, contents.dataset(model.dataset)->info) : HUGE_VAL;
}

std::vector<const ModelRecord*> rankedModels(const ProjectContents& contents, DatasetId dataset) {
    std::multimap<double, const ModelRecord*> byLoss;
    for (const ModelRecord& model : contents.models) {
        if (model.dataset == dataset) {
            byLoss.emplace(validationLoss(model, contents), &model);
        }
    }
    std::vector<const ModelRecord*> models;
    for (const auto& entry : byLoss) {
        models.push_back(entry.second);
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
        if (const ModelRecord* const model = contents.model(id);
            model != nullptr && !model->spec.isFloat() && trainedFolds(*model) > 0) {
            models.push_back(model);
        }
    }
    // A model that was stopped half-way, or lost a fold, counts only if there is no other.
    const auto isPartial = [](const ModelRecord* model) { return trainedFolds(*model) < model->foldCount; };
    if (!std::ranges::all_of(models, isPartial)) {
        std::erase_if(models, isPartial);
    }
    std::ranges::stable_sort(models, std::greater(), [](const ModelRecord* model) { return trainedFolds(*model); });
    const ModelRecord* best = nullptr;
    for (const ModelRecord* const model : models) {
        if (best == nullptr || winsOnSharedFolds(*model, *best, contents.dataset(model->dataset)->info)) {
            best = model;
        }
    }
    return best;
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
