#include "session/live_curves.h"

namespace softsensor {

void LiveCurves::add(const LiveLoss& epoch) {
    const std::scoped_lock lock(mutex_);
    latest_ = {epoch.model, epoch.fold, epoch.restart};
    Entry& entry = entries_[latest_];
    if (entry.curve.points.empty() || epoch.loss.epoch <= entry.curve.points.back().epoch) {
        entry.curve = {.model = epoch.model, .fold = epoch.fold};
    }
    entry.curve.points.push_back(epoch.loss);
    entry.hasGrown = true;
}

std::optional<LiveCurve> LiveCurves::poll() {
    const std::scoped_lock lock(mutex_);
    const auto followed = entries_.find(followed_);
    if (followed == entries_.end() || !followed->second.hasGrown) {
        followed_ = latest_;
    }
    const auto shown = entries_.find(followed_);
    if (shown == entries_.end() || !shown->second.hasGrown) {
        return std::nullopt;
    }
    LiveCurve curve = shown->second.curve;
    // On a large data set an epoch outlasts a poll, so a silent training is forgotten only once many have piled up.
    constexpr std::size_t kManyTrainings = 512;
    if (entries_.size() > kManyTrainings) {
        std::erase_if(entries_, [](const auto& entry) { return !entry.second.hasGrown; });
    }
    for (auto& [training, entry] : entries_) {
        entry.hasGrown = false;
    }
    return curve;
}

}  // namespace softsensor
