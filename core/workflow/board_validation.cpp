#include "workflow/board_validation.h"

#include <numeric>

#include <fmt/core.h>

#include "base/json.h"
#include "base/text.h"
#include "data/table_reader.h"
#include "firmware/board_log.h"
#include "hdl/vectors.h"
#include "train/sampling.h"

namespace softsensor {
namespace fs = std::filesystem;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BoardOutputs, file, vectors, mismatches, firstMismatch, largestDifference, testMse,
                                   simulatedTestMse, logged, simulated)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BoardPower, file, readings, meanMw, lowestMw, highestMw)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BoardResults, outputs, power)

namespace {

constexpr std::size_t kMostCharted = 4000;

/// A build's id is never used again, so a circuit that has changed does not inherit a log.
std::string settingOf(BuildId build) {
    return fmt::format("board {}", build);
}

/// What a board should have answered.
class Reference {
public:
    Reference(const QuantizedNetwork& network, const Dataset& dataset, const TestVectors& vectors)
        : network_(network), dataset_(dataset), vectors_(vectors.rows) {}

    BoardOutputs compare(std::span<const LoggedAnswer> answers) const {
        BoardOutputs outputs{.vectors = std::ssize(answers)};
        for (const LoggedAnswer& answer : answers) {
            const std::span<const std::int32_t> expected = expectedOf(answer);
            const auto [got, wanted] = std::mismatch(answer.codes.begin(), answer.codes.end(), expected.begin());
            if (got != answer.codes.end() && outputs.mismatches++ == 0) {
                outputs.firstMismatch =
                    fmt::format("on line {}: output {} of vector {} is {} instead of {}", answer.line,
                                got - answer.codes.begin(), answer.vector, *got, *wanted);
            }
            const double logged = valueOf(answer.codes.front());
            const double simulated = valueOf(expected.front());
            outputs.largestDifference = std::max(outputs.largestDifference, std::abs(logged - simulated));
            if (outputs.logged.size() < kMostCharted) {
                outputs.logged.push_back(logged);
                outputs.simulated.push_back(simulated);
            }
        }
        if (!dataset_.image && !network_.softmax) {
            scoreTestRows(answers, outputs);
        }
        return outputs;
    }

private:
    std::span<const std::int32_t> expectedOf(const LoggedAnswer& answer) const {
        return vectors_.row(answer.vector).subspan(network_.channelCount());
    }

    /// A logged code may be anything, so this does not subtract in integers.
    double valueOf(double code) const {
        const QuantFormat& format = network_.outputFormat();
        return network_.outputs.front().apply(format.scale * (code - format.zeroPoint));
    }

    /// The vectors begin with the rows of the data.
    std::size_t recordedCount() const {
        const RowList rows = allRows(std::min(vectors_.rows(), dataset_.rowCount()));
        const Codes inputs = quantiseInputs(network_, dataset_.inputs.readings.selectRows(rows));
        return std::ranges::find_if_not(rows,
                                        [&](std::size_t row) {
                                            return std::ranges::equal(inputs.row(row),
                                                                      vectors_.row(row).first(inputs.columns()));
                                        }) -
               rows.begin();
    }

    void scoreTestRows(std::span<const LoggedAnswer> answers, BoardOutputs& outputs) const {
        const std::size_t recorded = recordedCount();
        const RowList testRows = dataset_.split.testRows();
        double count = 0;
        double logged = 0;
        double simulated = 0;
        for (const LoggedAnswer& answer : answers) {
            if (answer.vector < recorded && std::ranges::binary_search(testRows, answer.vector)) {
                const double target = dataset_.targets(answer.vector, 0);
                logged += std::pow(valueOf(answer.codes.front()) - target, 2);
                simulated += std::pow(valueOf(expectedOf(answer).front()) - target, 2);
                ++count;
            }
        }
        if (count > 0) {
            outputs.testMse = logged / count;
            outputs.simulatedTestMse = simulated / count;
        }
    }

    const QuantizedNetwork& network_;
    const Dataset& dataset_;
    const Codes& vectors_;
};

BoardPower powerOf(const std::string& file, std::span<const double> readingsMw) {
    const ColumnStatistics statistics = statisticsOf(readingsMw);
    return {file, std::ssize(readingsMw), statistics.mean, statistics.lowest, statistics.highest};
}

Result<ValidatedBuild> readLogs(const Project& project, const BuildRequest& request, std::span<const fs::path> logs,
                                const ReadOptions& options) {
    const Design design = TRY(designModel(project, request));
    const QuantizedNetwork& network = design.network;
    const Dataset dataset = TRY(loadModel(project, request.model).and_then([&](const LoadedModel& model) {
        return project.loadDataset(model.record.dataset);
    }));
    const TestVectors vectors = TRY(readVectorFiles(design.files, network.channelCount() + network.outputs.size()));
    ValidatedBuild read;
    BoardResults& results = read.results;
    for (const fs::path& file : logs) {
        const Table table = TRY(readTable(file, options));
        const BoardLog log = TRY(readBoardLog(table, network.outputs.size(), vectors.rows.rows()));
        if ((results.outputs && !log.answers.empty()) || (results.power && !log.powerMw.empty())) {
            return failAt({file}, "an earlier log has the same kind of readings", "Join them, or give only one.");
        }
        const std::string name = printable(file.filename().string());
        if (!log.answers.empty()) {
            results.outputs = Reference(network, dataset, vectors).compare(log.answers);
            results.outputs->file = name;
        }
        if (!log.powerMw.empty()) {
            results.power = powerOf(name, log.powerMw);
        }
        read.notes.insert(read.notes.end(), table.notes.begin(), table.notes.end());
    }
    return read;
}

}  // namespace

Result<ValidatedBuild> importBoardLogs(Project& project, const BuildRequest& request, std::span<const fs::path> logs,
                                       const ReadOptions& options, const Toolbox& tools, const JobContext& job) {
    ValidatedBuild validated = TRY(readLogs(project, request, logs, options));
    validated.build = TRY(synthesiseModel(project, request, tools, job));
    const BoardResults earlier = loadBoardResults(project, validated.build.id).value_or(BoardResults());
    BoardResults& results = validated.results;
    results.outputs = results.outputs ? results.outputs : earlier.outputs;
    results.power = results.power ? results.power : earlier.power;
    TRY(project.storeSetting(settingOf(validated.build.id), nlohmann::json(results).dump()));
    return validated;
}

Result<BoardResults> loadBoardResults(const Project& project, BuildId build) {
    const std::string text = TRY(project.setting(settingOf(build)));
    try {
        const BoardResults results = text.empty() ? BoardResults() : nlohmann::json::parse(text).get<BoardResults>();
        if (!results.outputs || results.outputs->logged.size() == results.outputs->simulated.size()) {
            return results;
        }
    } catch (const nlohmann::json::exception&) {
        // It is reported below.
    }
    return failAt({project.path()}, "the record of a board's log is damaged", "Import the log again.");
}

}  // namespace softsensor
