#pragma once

#include <variant>

#include "cli/deploy_arguments.h"
#include "cli/search_arguments.h"
#include "workflow/conversion.h"
#include "workflow/study_run.h"

namespace softsensor::cli {

/// How to read data files and make data sets of them.
struct DataArguments {
    std::vector<std::string> files;
    std::vector<Example> examples;
    bool join = false;
    std::string name;
    std::optional<std::string> split;
    ColumnRoles roles;
    ReadOptions read;
    SignalLabels labels;
};

struct Arguments {
    std::string project;
    std::string file;  // The file to inspect, predict, import or approximate, or the study to run.
    std::string out;
    std::optional<std::string> dataset;
    std::string model = "best";
    std::optional<int> fold;
    std::string device;
    CircuitOptions circuit;
    VerificationLevel level = VerificationLevel::Rtl;
    std::vector<std::string> vendorReports;
    bool runsVendorTool = false;
    DataArguments data;
    Grid grid;
    ConversionRequest conversion;
    DigitBudget budget;
    std::optional<std::string> scriptImages;
    std::optional<int> threads;
    Shard shard;
    SearchArguments search;
    DeployArguments deploy;
    bool json = false;
    bool verbose = false;
    bool force = false;

    Overwrite overwrite() const { return force ? Overwrite::Anything : Overwrite::OwnFilesOnly; }
};

inline constexpr int kUsageStatus = 2;

class Console;
using CommandFunction = Result<void> (*)(const Arguments&, Console&);

struct Invocation {
    CommandFunction command = nullptr;
    Arguments arguments;
};

/// What to run, or the exit status after help or a usage error has been printed.
std::variant<Invocation, int> parseArguments(int argc, const char* const* argv);

}  // namespace softsensor::cli
