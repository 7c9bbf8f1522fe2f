// Trains one fold with LibTorch for the program that started it. LibTorch is slow to load and can crash, so it is kept
// out of the other executables.

#include <iostream>

#include "train/worker_link.h"
#include "worker/torch_step.h"

int main(int count, char** arguments) {
    using namespace softsensor;
    if (count != 3) {
        std::cerr << "This program is started by softsensor. Use: softsensor train PROJECT --engine torch\n";
        return 2;
    }
    try {
        const Result<void> served = serveFold(arguments[1], arguments[2], makeTorchStep);
        if (served) {
            return 0;
        }
        std::cerr << describe(served.error()) << '\n';
    } catch (const std::exception& problem) {
        // LibTorch appends a long stack trace to its messages.
        const std::string_view message = problem.what();
        std::cerr << message.substr(0, message.find('\n')) << '\n';
    }
    return 1;
}
