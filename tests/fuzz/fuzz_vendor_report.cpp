#include "toolchain/vendor_import.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace softsensor;
    if (const Result<VendorReport> report = readVendorReport("fuzz.rpt", {data, size})) {
        for (const Device& device : builtInDevices()) {
            Synthesis synthesis{.clockMhz = report->clockMhz.value_or(device.clockMhz)};
            static_cast<void>(importVendorReport(*report, device, synthesis));
        }
    }
    return 0;
}
