#include "toolchain/workspace.h"

namespace softsensor {

Result<Workspace> Workspace::open(const Design& design, const Toolbox& tools, const JobContext& job) {
    Workspace workspace(TRY(TemporaryFolder::make()), design, tools, job);
    TRY(workspace.write(design.files));
    return workspace;
}

Result<TestVectors> Workspace::vectors() const {
    return readVectorFiles(design_.files, design_.datapath.channels + design_.datapath.outputs);
}

Result<Command> Workspace::command(Tool tool, Arguments arguments, std::chrono::seconds limit) const {
    const std::filesystem::path program = TRY(tools_.find(tool));
    return Command{.program = program, .arguments = std::move(arguments), .folder = path(), .timeLimit = limit};
}

Result<std::string> Workspace::run(Tool tool, Arguments arguments) const {
    return runChecked(TRY(command(tool, std::move(arguments))), job_);
}

Result<std::string> Workspace::capture(Tool tool, Arguments arguments) const {
    return runChecked(TRY(command(tool, std::move(arguments))), {.stop = job_.stop});
}

}  // namespace softsensor
