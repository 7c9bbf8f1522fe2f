#pragma once

#include <QLabel>

#include "base/error.h"
#include "report/forecast.h"
#include "session/latest_task.h"

namespace softsensor {

/// Whether a model fits each device, and how fast it is there. It follows a form as the user types.
class ForecastLabel : public QLabel {
public:
    explicit ForecastLabel(const QString& name);

    /// `work` runs in the background, and must own all that it reads.
    void follow(std::function<Result<Forecast>()> work);
    void showNothing();

private:
    LatestTask forecaster_;
};

}  // namespace softsensor
