#pragma once
// Which model to train next.

#include "search/prospects.h"

namespace softsensor {

struct Candidate {
    ModelSpec spec;
    bool usesHistory = false;
    Reach reach;      // Of a sketch.
    double work = 0;  // To train all its folds, in multiplications.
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
    std::vector<Candidate> take(std::size_t count, double mostWork, Prospects prospects);

private:
    Reach corrected(Reach reach) const;
    Candidate remove(std::vector<Candidate>::iterator place);

    std::vector<Candidate> candidates_;
    std::vector<Observation> observations_;
    double costErrors_ = 0;
    int corrections_ = 0;
};

}  // namespace softsensor
