#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "process/run_process.h"
#include "support/scratch.h"

namespace softsensor {

/// Runs command lines as a user types them, in a folder of the test's own, with `softsensor` on PATH.
class Shell : public testing::Test {
protected:
    struct Reply {
        int status = 0;
        std::string out;
        std::string err;
    };

    Reply run(const std::string& line) const {
        const std::string script =
            R"(PATH="${0%/*}:$PATH"; export XDG_CONFIG_HOME="$PWD"; { )" + line + "; } 2>stderr.txt";
        const ProcessResult result = must(runProcess(
            {.program = "/bin/bash", .arguments = {"-c", script, SOFTSENSOR}, .folder = scratch.path()}, {}));
        return {result.exitCode, result.output, scratch.read("stderr.txt")};
    }

    std::string succeed(const std::string& line) const {
        const Reply reply = run(line);
        EXPECT_EQ(reply.status, 0) << line << "\n" << reply.out << reply.err;
        return reply.out;
    }

    nlohmann::json json(const std::string& line) const { return nlohmann::json::parse(succeed(line + " --json")); }

    void expectFailure(const std::string& line, int status, const std::string& message) const {
        const Reply reply = run(line);
        EXPECT_EQ(reply.status, status) << line;
        EXPECT_THAT(reply.err, testing::HasSubstr(message)) << line;
    }

    Scratch scratch;
};

}  // namespace softsensor
