#pragma once
// Quick enough to call as the user types.

#include "report/forecast.h"
#include "workflow/study_run.h"

namespace softsensor {

/// "does not fit, with 346 % of the LUTs". Nothing if it is expected to fit.
std::optional<std::string> expectedShortage(const Design& design);

/// Of a model that need not be trained yet. It is given the history of the data set's other models, if they have any.
/// An FP32 model, or one for images, has no circuits here.
Result<Forecast> forecastSpec(const ProjectContents& contents, DatasetId dataset, const ModelSpec& spec,
                              const HardwarePlan& plan);

/// The same for the grid's largest quantised model.
Result<Forecast> forecastGrid(const ProjectContents& contents, DatasetId dataset, const Grid& grid,
                              const HardwarePlan& plan);

Result<Forecast> forecastModel(const Project& project, const ModelChoice& choice, const HardwarePlan& plan);

}  // namespace softsensor
