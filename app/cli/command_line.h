#pragma once

#include "cli/arguments.h"
#include "cli/option_parsers.h"

namespace softsensor::cli {

/// The parser, to which each group of commands adds its own.
class CommandLine {
public:
    CommandLine();
    std::variant<Invocation, int> parse(int argc, const char* const* argv);

    Arguments& arguments() { return invocation_.arguments; }
    CLI::App& add(const char* name, const char* help, CommandFunction function);
    CLI::App& onProject(const char* name, const char* help, CommandFunction function);
    CLI::App& onDataset(const char* name, const char* help, CommandFunction function);
    CLI::Option* addOutput(CLI::App& command, const char* help, const char* kind = "DIR");

private:
    CLI::App app_{"SoftSensor Studio: from a sensor CSV to a verified bitstream and a report.", "softsensor"};
    Invocation invocation_;
};

/// `grid` is called only if one of them is given.
void addShapeOptions(CLI::App& command, const std::function<Grid&()>& grid);
void addCircuitSettings(CLI::App& command, CircuitOptions& circuit);
/// --model and --fold.
void addModelOptions(CLI::App& command, Arguments& arguments);
/// Those, the device, and all that shapes a circuit.
void addCircuitOptions(CLI::App& command, Arguments& arguments);

// search_options.cpp
void addSearchCommands(CommandLine& line);

}  // namespace softsensor::cli
