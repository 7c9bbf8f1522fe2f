#pragma once
// Which model to train next.

#include "search/fold_pattern.h"
#include "search/prospects.h"

namespace softsensor {

struct Candidate {
    ModelSpec spec;
    bool usesHistory = false;
    Reach reach;      // Of a sketch, until it is started.
    double work = 0;  // To train the folds that are left, in multiplications.
    // Once it is started:
    std::vector<FoldResult> folds;  // 0, 1 and so on.
    std::vector<double> errors;     // Of those.
    Belief prior;                   // What other models had foretold.

    bool isStarted() const { return !errors.empty(); }
};

class CandidatePool {
public:
    void add(Candidate candidate);
    void observe(const ModelSpec& spec, bool usesHistory, const Belief& logError);
    /// Sketches err alike, so each trained network corrects those to come.
    void correct(const Reach& sketched, const Reach& real);

    /// Removes and returns up to `count` that promise most for their work, each assuming that those before it do as
    /// expected. It stops short of `mostWork` in all, and of models that promise next to nothing.
    /// With nothing observed yet, it gives the one that is most like a small 8-bit network.
    /// Those that were started and put back compete with the others, by what their folds say.
    std::vector<Candidate> take(std::size_t count, double mostWork, Prospects prospects, const FoldPattern& pattern);
    const std::vector<Candidate>& candidates() const { return candidates_; }

private:
    Reach reachOf(const Candidate& candidate) const;
    Candidate remove(std::vector<Candidate>::iterator place);

    std::vector<Candidate> candidates_;
    std::vector<Observation> observations_;
    double costErrors_ = 0;
    int corrections_ = 0;
};

}  // namespace softsensor
