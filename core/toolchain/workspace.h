#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "base/files.h"
#include "hdl/design.h"
#include "hdl/vectors.h"
#include "process/run_process.h"
#include "process/toolbox.h"

namespace softsensor {

/// A private copy of a design's folder, in which tools run. They see only relative paths of our choosing, so no
/// path of the user's has to survive their scripts. Several threads may use it, each with its own files.
class Workspace {
public:
    using Arguments = std::vector<std::string>;
    static constexpr std::chrono::seconds kUsualLimit = std::chrono::minutes(10);

    /// The three arguments must outlive the result.
    static Result<Workspace> open(const Design& design, const Toolbox& tools, const JobContext& job);

    const Design& design() const { return design_; }
    const Toolbox& tools() const { return tools_; }
    const JobContext& job() const { return job_; }
    const std::filesystem::path& path() const { return folder_.path(); }

    void announce(const std::string& stage) const { job_.onProgress({.stage = stage}); }
    Result<std::string> read(const std::string& file) const { return readFile(path() / file); }
    Result<void> write(const FileSet& files) const { return writeFiles(path(), files); }
    Result<TestVectors> vectors() const;

    Result<Command> command(Tool tool, Arguments arguments, std::chrono::seconds limit = kUsualLimit) const;
    /// An exit code other than 0 is an error. Returns the output.
    Result<std::string> run(Tool tool, Arguments arguments) const;
    /// The same for a tool that prints its product, which would drown the log.
    Result<std::string> capture(Tool tool, Arguments arguments) const;

private:
    Workspace(TemporaryFolder folder, const Design& design, const Toolbox& tools, const JobContext& job)
        : folder_(std::move(folder)), design_(design), tools_(tools), job_(job) {}

    TemporaryFolder folder_;
    const Design& design_;
    const Toolbox& tools_;
    const JobContext& job_;
};

}  // namespace softsensor
