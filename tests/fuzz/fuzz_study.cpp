#include "support/scratch.h"
#include "workflow/study.h"

/// Studies, devices and boards share one YAML reader.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace softsensor;
    static const Scratch scratch;
    const std::filesystem::path file = scratch.write("fuzz.yaml", {data, size});
    static_cast<void>(readStudy(file).map(studyYaml));
    static_cast<void>(findDevice(file.string()));
    static_cast<void>(findBoard(file.string()));
    static_cast<void>(parseIntegerList({data, size}));
    return 0;
}
