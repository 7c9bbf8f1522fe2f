#include "features/inputs.h"

#include <cmath>
#include <random>

#include <fmt/format.h>
#include <unistd.h>

#include "base/files.h"
#include "support/results.h"
#include "workflow/model_export.h"
#include "workflow/study_run.h"

namespace softsensor {
namespace fs = std::filesystem;

fs::path Inputs::made(const std::string& name, const std::function<void(const fs::path&)>& make) const {
    if (!fs::exists(folder_ / name)) {
        // In memory, since 50,000 commits to a disk take ten minutes.
        const fs::path draft = fmt::format("/dev/shm/softsensor-{}-{}", getpid(), name);
        make(draft);
        must(writeFiles(folder_, {{name, must(readFile(draft))}}));
        fs::remove(draft);
    }
    return folder_ / name;
}

fs::path Inputs::table(int rows) {
    return made(fmt::format("plant-{}.csv", rows), [rows](const fs::path& path) {
        std::mt19937 random(rows);
        std::normal_distribution<double> noise;
        std::array<double, 9> levels{};
        std::string text = "a,b,c,d,e,f,g,h,i,yield\n";
        for (int row = 0; row < rows; ++row) {
            for (double& level : levels) {
                level = 0.95 * level + 0.3 * noise(random);
            }
            const double yield = levels[0] * levels[1] + std::sin(levels[2]) + levels[3] + 0.1 * noise(random);
            text += fmt::format("{:.5f},{:.5f}\n", fmt::join(levels, ","), yield);
        }
        must(writeFile(path, text));
    });
}

fs::path Inputs::data(int rows) {
    return made(fmt::format("data-{}.ssproj", rows), [&](const fs::path& path) {
        must(createProject(path, std::vector<DataSource>{{.files = {table(rows)}}}));
    });
}

fs::path Inputs::model(int rows, int weights) {
    return made(fmt::format("model-{}-{}.ssproj", rows, weights), [&](const fs::path& path) {
        fs::copy_file(data(rows), path);
        const Grid grid{.hidden = weights < 500 ? std::vector{weights / 10} : std::vector{32, (weights - 288) / 33},
                        .training = {.history = HistoryMode::None, .restarts = 1, .epochs = 60'000 / rows + 1}};
        Project project = must(Project::open(path));
        must(trainModels(project, {.grid = grid}, {}, {}, {}));
    });
}

fs::path Inputs::onnx() {
    return made("model.onnx", [&](const fs::path& path) {
        must(exportModel(must(Project::open(model(2000))), {1}, ExportFormat::Onnx, path, Overwrite::Anything));
    });
}

fs::path Inputs::sweep(int runs) {
    return made(fmt::format("sweep-{}.ssproj", runs), [&](const fs::path& path) {
        fs::copy_file(model(2000), path);
        Project project = must(Project::open(path));
        const std::vector<ModelRecord> originals = must(project.contents()).models;
        std::mt19937 random(1);
        Grid grid = paperGrid();
        for (int stored = 0; stored < runs; ++grid.training.seed) {
            for (const ModelSpec& spec : must(expandGrid(grid))) {
                const ModelRecord& original = originals.at(spec.isFloat() ? 0 : 1);
                const ModelId id = must(project.addModels(1, {&spec, 1}, original.foldCount)).front();
                for (FoldSummary fold : original.folds) {
                    fold.scores.validation.front().mse *= std::uniform_real_distribution(1.1, 2.0)(random);
                    must(project.storeFold(id, {fold, must(project.loadLossCurve(original.id, fold.fold)),
                                                must(project.loadNetwork(original.id, fold.fold))}));
                    ++stored;
                }
            }
        }
    });
}

}  // namespace softsensor
