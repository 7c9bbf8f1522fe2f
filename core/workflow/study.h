#pragma once

#include "search/grid.h"
#include "workflow/data_import.h"

namespace softsensor {

/// Which quantised models of a study become circuits.
enum class BuildScope { Best, All, None };

constexpr auto namesOf(BuildScope) {
    return std::array{"best", "all", "none"};
}

struct HardwarePlan {
    BuildScope scope = BuildScope::Best;  // The best of each data set.
    std::vector<std::string> devices{"ice40up5k", "xc7s15"};
    std::vector<Architecture> architectures{Architecture::Parallel};
    std::optional<int> lanes;
    std::optional<double> deadlineUs;
    std::optional<std::string> board;  // For the device that it carries.
    std::optional<Multipliers> multipliers;
    std::optional<double> clockMhz;

    bool operator==(const HardwarePlan&) const = default;
};

/// The whole flow, as a YAML file or the window's forms describe it.
struct Study {
    std::vector<DataSource> data;
    Grid grid;
    HardwarePlan hardware;
    std::optional<SplitKind> split;  // For data that names none of its own.
};

inline constexpr const char* kPaperStudy = "paper";

/// A file, or the name of a study in resources/studies without its ending. Paths in a file count from its folder.
Result<Study> readStudy(const std::filesystem::path& file);

/// Text that readStudy reads back.
std::string studyYaml(const Study& study);

/// The study that was last stored in a project, without its data. The defaults if there is none.
Result<Study> loadPlan(const Project& project);
Result<void> storePlan(Project& project, const Grid& grid, const HardwarePlan& hardware);

}  // namespace softsensor
