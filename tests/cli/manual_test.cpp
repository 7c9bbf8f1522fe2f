#include <sstream>

#include "cli/shell.h"

namespace softsensor {
namespace {

namespace fs = std::filesystem;

class Manual : public Shell {
protected:
    /// Runs each line of a page's shell blocks, as if in the repository's folder.
    void follow(const char* page) const {
        fs::create_directory_symlink(SOURCE_FOLDER "/datasets", scratch / "datasets");
        fs::create_directory(scratch / "build");
        fs::create_directory_symlink(fs::path(SOFTSENSOR).parent_path(), scratch / "build/bin");
        std::istringstream text(must(readFile(fs::path(SOURCE_FOLDER) / page)));
        bool isShell = false;
        for (std::string line; std::getline(text, line);) {
            if (line.starts_with("```")) {
                isShell = line == "```sh";
            } else if (isShell &&
                       !line.starts_with("packaging/")) {  // Those scripts run this test, or clone_test.sh runs them.
                succeed(line);
            }
        }
    }
};

TEST_F(Manual, TheReadmesCommandsLeadToABitstreamAndAReport) {
    follow("README.md");
    EXPECT_THAT(succeed("ls results/report.pdf results/*/soft_sensor.bin"), testing::HasSubstr("ice40up5k"));
}

TEST_F(Manual, TheTutorialsCommandsLeaveWhatItPromises) {
    follow("docs/tutorial.md");
    succeed("test -s circuit/soft_sensor.bin && test -s flume.pdf && test -x soft_sensor");
}

}  // namespace
}  // namespace softsensor
