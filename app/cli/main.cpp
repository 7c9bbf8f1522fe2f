#include <csignal>
#include <thread>

#include "cli/arguments.h"
#include "cli/console.h"

namespace softsensor::cli {
namespace {

/// The first Ctrl-C cancels, so that tools end and temporary folders go. The second one kills.
std::stop_token stopOnSignal() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::stop_source source;
    std::thread([signals, source] {
        int number = 0;
        sigwait(&signals, &number);
        source.request_stop();
        sigwait(&signals, &number);
        std::_Exit(128 + number);
    }).detach();
    return source.get_token();
}

int run(const Invocation& invocation) {
    // Past a limit on file sizes, a write should fail with a message instead of ending the program.
    std::signal(SIGXFSZ, SIG_IGN);
    Console console(invocation.arguments.json, invocation.arguments.verbose, stopOnSignal());
    Result<void> outcome;
    try {
        outcome = invocation.command(invocation.arguments, console);
    } catch (const std::bad_alloc&) {
        outcome = fail("there is not enough memory", "Use less data or a smaller model. Finished work is kept.");
    }
    if (!outcome) {
        console.note(describe(outcome.error()));
        console.json()["error"] = describe(outcome.error());
    }
    console.finish();
    return outcome ? 0 : outcome.error().kind == ErrorKind::Usage ? kUsageStatus : 1;
}

}  // namespace
}  // namespace softsensor::cli

int main(int argc, char** argv) {
    const auto parsed = softsensor::cli::parseArguments(argc, argv);
    const auto* const invocation = std::get_if<softsensor::cli::Invocation>(&parsed);
    return invocation != nullptr ? softsensor::cli::run(*invocation) : std::get<int>(parsed);
}
