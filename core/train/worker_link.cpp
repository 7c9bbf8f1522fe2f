#include "train/worker_link.h"

#include <cstring>
#include <iostream>
#include <sstream>

#include <fmt/format.h>

#include "data/idx_images.h"
#include "process/run_process.h"
#include "train/train_json.h"

namespace softsensor {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WidthOverrides, inputBits, outputBits, weightBits, activationBits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainingSettings, recipe, engine, seed, history, start, restarts, epochs, patience)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Conversion, source, method, budget)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ModelSpec, hidden, bits, widths, training, convolutions, conversion)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Fences, channels, targets)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputPlan, mixes, fences, bits, history)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FoldOrder, spec, fold, inputs)

namespace {

namespace fs = std::filesystem;

constexpr std::string_view kEpochWord = "epoch";

/// A data set without its two tables. Those are too large for anything but their bytes.
struct DatasetHead {
    std::vector<std::string> inputNames;
    std::vector<std::string> targetNames;
    RowList restarts;
    std::vector<RowRole> roles;
    std::optional<ImageShape> image;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DatasetHead, inputNames, targetNames, restarts, roles, image)

Result<void> writeTable(const fs::path& path, const Matrix<double>& table) {
    return writeFile(path, {reinterpret_cast<const char*>(table.cells().data()), table.cells().size_bytes()});
}

Result<Matrix<double>> readTable(const fs::path& path, std::size_t rows, std::size_t columns) {
    const std::string bytes = TRY(readFile(path));
    if (bytes.size() != rows * columns * sizeof(double)) {
        return failAt({path}, "the table has the wrong size", "Train again.");
    }
    Matrix<double> table(rows, columns);
    std::memcpy(table.cells().data(), bytes.data(), bytes.size());
    return table;
}

Result<void> writeDataset(const fs::path& folder, const Dataset& dataset) {
    TRY(dataset.image ? writeFile(folder / "readings", packPixels(dataset.inputs.readings))
                      : writeTable(folder / "readings", dataset.inputs.readings));
    TRY(writeTable(folder / "targets", dataset.targets));
    return writeFile(folder / "head", toCbor(DatasetHead{dataset.inputNames, dataset.targetNames,
                                                         dataset.inputs.restarts, dataset.split.roles, dataset.image}));
}

Result<Dataset> readDataset(const fs::path& folder) {
    const std::string bytes = TRY(readFile(folder / "head"));
    const DatasetHead head = TRY(fromCbor<DatasetHead>(bytes, "a data set"));
    Dataset dataset{head.inputNames, head.targetNames, {{}, head.restarts}, {}, {head.roles}, head.image};
    dataset.inputs.readings =
        TRY(head.image ? readFile(folder / "readings").map([&](const auto& pixels) {
            return unpackPixels(pixels, head.image->size());
        })
                       : readTable(folder / "readings", head.roles.size(), head.inputNames.size()));
    dataset.targets = TRY(readTable(folder / "targets", head.roles.size(), head.targetNames.size()));
    return dataset;
}

Result<void> writeResult(const fs::path& folder, const FoldResult& result) {
    FileSet files{{"summary", encodeFoldSummary(result.summary)}, {"curve", encodeLossCurve(result.lossCurve)}};
    if (result.network) {
        files.emplace("network", encodeNetwork(*result.network));
    }
    return writeFiles(folder, files);
}

Result<FoldResult> readResult(const fs::path& folder) {
    FoldResult result;
    result.summary = TRY(readFile(folder / "summary").and_then(decodeFoldSummary));
    result.lossCurve = TRY(readFile(folder / "curve").and_then(decodeLossCurve));
    if (!result.summary.failure) {
        result.network = TRY(readFile(folder / "network").and_then(decodeNetwork));
    }
    return result;
}

/// Dozens of times what the work needs, so that only a worker that hangs meets it.
std::chrono::seconds timeLimitFor(const Effort& effort) {
    const double secondsPerEpoch = 0.5 + 1e-7 * effort.costPerEpoch;
    return std::chrono::seconds(
        std::llround(std::min(120 + secondsPerEpoch * static_cast<double>(effort.epochsInAll()), 1e8)));
}

}  // namespace

Result<WorkerLink> WorkerLink::open(fs::path program, const Dataset& dataset) {
    TemporaryFolder folder = TRY(TemporaryFolder::make());
    TRY(writeDataset(folder.path(), dataset));
    return WorkerLink(std::move(program), dataset, std::move(folder));
}

Result<FoldResult> WorkerLink::train(const FoldOrder& order, const OnEpoch& onEpoch, const JobContext& job) const {
    const TemporaryFolder orderFolder = TRY(TemporaryFolder::make());
    TRY(writeFile(orderFolder.path() / "order", toCbor(order)));
    if (order.source) {
        TRY(writeFile(orderFolder.path() / "source", encodeNetwork(*order.source)));
    }
    const auto onLine = [&](std::string_view line) {
        std::istringstream fields{std::string(line)};
        fields.imbue(std::locale::classic());
        std::string word;
        int restart = 0;
        LossPoint loss;
        if (fields >> word >> restart >> loss.epoch >> loss.training >> loss.validation >> loss.isQuantised &&
            word == kEpochWord) {
            onEpoch(restart, loss);
        } else {
            job.onLog(line);
        }
    };
    TRY(runChecked({.program = program_,
                    .arguments = {folder_.path(), orderFolder.path()},
                    .timeLimit = timeLimitFor(effortFor(dataset_, order))},
                   {.stop = job.stop, .onLog = onLine}));
    return readResult(orderFolder.path());
}

Result<void> serveFold(const fs::path& datasetFolder, const fs::path& orderFolder, const MakeStep& makeStep) {
    const Dataset dataset = TRY(readDataset(datasetFolder));
    const std::string bytes = TRY(readFile(orderFolder / "order"));
    FoldOrder order = TRY(fromCbor<FoldOrder>(bytes, "a training order"));
    if (order.spec.conversion) {
        order.source = TRY(readFile(orderFolder / "source").and_then(decodeNetwork));
    }
    const auto onEpoch = [](int restart, const LossPoint& loss) {
        std::cout << fmt::format("{} {} {} {} {} {:d}\n", kEpochWord, restart, loss.epoch, loss.training,
                                 loss.validation, loss.isQuantised)
                  << std::flush;
    };
    // The parent cancels by ending the process.
    return writeResult(orderFolder, TRY(trainFold(dataset, order, makeStep, onEpoch, {})));
}

}  // namespace softsensor
