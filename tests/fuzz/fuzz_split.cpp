#include "data/split.h"
#include "support/scratch.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace softsensor;
    static const Scratch scratch;
    static_cast<void>(readSplitFile(scratch.write("split.csv", {data, size}), 50).and_then([](const Split& split) {
        return validate(split);
    }));
    return 0;
}
