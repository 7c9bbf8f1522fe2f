#pragma once

#include <map>
#include <mutex>

#include "workflow/training.h"

namespace softsensor {

struct LiveCurve {
    ModelId model = 0;
    int fold = 0;
    std::vector<LossPoint> points;
};

/// Gathers the epochs of the trainings in progress, and follows one at a time. Any thread may call it.
class LiveCurves {
public:
    void add(const LiveLoss& epoch);
    /// The followed training while it goes on, else the latest to report. Nothing if none has since the last call.
    std::optional<LiveCurve> poll();

private:
    using Training = std::tuple<ModelId, int, int>;
    struct Entry {
        LiveCurve curve;
        bool hasGrown = false;
    };

    std::mutex mutex_;
    std::map<Training, Entry> entries_;
    Training followed_;
    Training latest_;
};

}  // namespace softsensor
