#include "cli/arguments.h"

#include "base/version.h"
#include "cli/command_line.h"
#include "cli/commands.h"
#include "cli/manual_page.h"

namespace softsensor::cli {
namespace {

/// May be given several times, with one value each.
void repeatable(CLI::App& command, const std::string& name, std::vector<std::string>& target, const std::string& kind,
                const std::string& help) {
    command.add_option(name, target, help)->type_name(kind)->allow_extra_args(false);
}

void addReadOptions(CLI::App& command, ReadOptions& read) {
    option(command, "--delimiter", read.delimiter, "What separates the cells (default: found from the file)");
    option(command, "--decimal", read.decimal, "The decimal mark (default: found from the file)");
    option(command, "--skip-lines", read.skipLines, "Lines above the header (default: found from the file)");
    option(command, "--header", read.hasHeader, "Whether a line names the columns (default: found from the file)");
    option(command, "--encoding", read.encoding, "Such as windows-1252 or utf-16 (default: utf-8)");
    repeatable(command, "--missing", read.missingValues, "TEXT",
               "A cell that means 'no value', such as --missing=-200");
}

void addDataOptions(CLI::App& command, DataArguments& data) {
    command.add_option("--data", data.files, "Sensor tables, or folders of IDX images. Each is one data set")
        ->type_name("FILE");
    const auto addExamples = [&data](const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            data.examples.push_back(valueOrThrow("--example", parseName<Example>(name)));
        }
    };
    command.add_option_function<std::vector<std::string>>("--example", addExamples, "Built-in synthetic data sets")
        ->type_name(placeholderOf<Example>());
    command.add_flag("--join", data.join, "Make one record of all the files, matching columns by name");
    option(command, "--name,--dataset", data.name, "The data set's name (default: the file's)");
    repeatable(command, "--target", data.roles.targets, "COLUMN",
               "A column to predict, by name or number from 1 (default: the last)");
    repeatable(command, "--input", data.roles.inputs, "COLUMN", "A column to read (default: all other numeric ones)");
    repeatable(command, "--rename", data.labels.names, "COLUMN=NAME",
               "A column's name in the project, such as 8=Butane");
    repeatable(command, "--unit", data.labels.units, "COLUMN=UNIT", "A column's unit, such as 4=kg/min");
    option(command, "--split", data.split, "How rows get their roles (default: blocks)")
        ->type_name("blocks|forward|shuffled|FILE");
    addReadOptions(command, data.read);
}

Result<Shard> parseShard(const std::string& text) {
    const std::size_t slash = std::min(text.find('/'), text.size());
    const Shard shard{parseValue<int>(text.substr(0, slash)).value_or(0),
                      parseValue<int>(text.substr(std::min(slash + 1, text.size()))).value_or(0)};
    return shard.index >= 1 && shard.index <= shard.count
               ? Result<Shard>(shard)
               : failUsage("'" + text + "' is not a shard", "Write I/N, with I from 1 to N.");
}

void addTrainOptions(CLI::App& command, Arguments& arguments) {
    Grid& grid = arguments.grid;
    // CLI11 applies options in the order of their definition, so the others change the preset.
    command.add_flag_callback(
        "--paper-grid", [&grid] { grid = paperGrid(); }, "Start from the paper's 16 shapes and 4 precisions");
    command.add_flag_callback(
        "--lenet", [&grid] { grid = lenetGrid(); }, "Start from LeNet, for images: convolutions to 4 and 12 maps");
    command
        .add_option_function<std::string>(
            "--study", [&grid](const std::string& file) { grid = valueOrThrow("--study", readStudy(file)).grid; },
            "Start from the 'train' section of a study")
        ->type_name("FILE");
    addShapeOptions(command, [&grid]() -> Grid& { return grid; });
    option(command, "--convolutions", grid.convolutions,
           "For images: the maps of each 5x5 convolution with its 2x2 pooling")
        ->excludes("--layers", "--neurons");
    option(command, "--bits", grid.bits, "Of weights and activations: 2 to 16, or 32 for FP32 (default: 32,8)");
    option(command, "--input-bits", grid.widths.inputBits, "Of the inputs (default: chosen by the recipe)");
    option(command, "--output-bits", grid.widths.outputBits, "Of the outputs (default: chosen by the recipe)");
    option(command, "--weight-bits", grid.widths.weightBits, "Of each weight matrix in turn");
    option(command, "--activation-bits", grid.widths.activationBits, "Of each hidden layer in turn");
    option(command, "--recipe", grid.training.recipe, "Default: tuned");
    option(command, "--history", grid.training.history,
           "Filters over past inputs (default: auto; none for the paper recipe)");
    option(command, "--start", grid.training.start, "What quantisation-aware training starts from");
    option(command, "--folds", grid.folds, "Train only the first N folds of the split");
    option(command, "--restarts", grid.training.restarts, "Trainings per fold, of which the best is kept");
    option(command, "--baseline-restarts", grid.baselineRestarts,
           "Also train each model by the paper's recipe, with this many restarts");
    option(command, "--epochs", grid.training.epochs, "The most epochs of one training");
    option(command, "--patience", grid.training.patience,
           "Epochs without progress before stopping; 0 never stops early");
    option(command, "--engine", grid.training.engine, "Default: fused");
    option(command, "--seed", grid.training.seed, "Default: 1");
    option(command, "--threads", arguments.threads, "Default: all cores")->check(CLI::Range(1, 1024).description(""));
}

void addShardOptions(CLI::App& command, Arguments& arguments) {
    auto* const slurm = option(command, "--slurm", arguments.deploy.slurmTasks,
                               "Train in N tasks of a Slurm job array, each with --threads cores (default: 1)");
    command.add_option("--sbatch", arguments.deploy.sbatchOptions, "An option for sbatch, such as --sbatch=--time=60")
        ->type_name("OPTION")
        ->allow_extra_args(false)
        ->needs(slurm);
    command
        .add_option_function<std::string>(
            "--shard",
            [&arguments](const std::string& text) { arguments.shard = valueOrThrow("--shard", parseShard(text)); },
            "Train only part I of N of the models")
        ->type_name("I/N")
        ->excludes(slurm);
}

/// What quantise and approximate share. Returns --fine-tune.
CLI::Option* addConversionOptions(CLI::App& command, Arguments& arguments, const char* bitsHelp) {
    ConversionRequest& request = arguments.conversion;
    option(command, "--model", arguments.model, "An id, or best: the best trained or imported model (default)")
        ->type_name("ID|best");
    option(command, "--bits", request.bits, bitsHelp);
    option(command, "--input-bits", request.inputBits, "Of the inputs (default: the model's)");
    option(command, "--epochs", request.epochs, "Of fine-tuning");
    option(command, "--threads", arguments.threads, "Default: all cores")->check(CLI::Range(1, 1024).description(""));
    return command.add_flag_callback(
        "--fine-tune", [&request] { request.methods = {ConversionMethod::FineTuned}; },
        "Train on, with the rounding in the loop");
}

void addFiles(CLI::App& command, const char* name, Arguments& arguments, const char* help) {
    const auto store = [&arguments](const std::vector<std::string>& files) {
        arguments.deploy.files.assign(files.begin(), files.end());
    };
    command.add_option_function<std::vector<std::string>>(name, store, help)->type_name("")->required();
}

void addDataCommands(CommandLine& line) {
    CLI::App& run = line.add("run", "The whole flow, from data to a bitstream and a report", runCommand);
    option(run, "STUDY", line.arguments().file, "A study in YAML (default: an FP32 and an 8-bit 4x10, on both FPGAs)")
        ->type_name("");
    line.addOutput(run, "The folder for the results (default: softsensor-out)");
    addDataOptions(run, line.arguments().data);

    CLI::App& inspect = line.add("inspect", "Show how a data file is understood", inspectCommand);
    option(inspect, "FILE", line.arguments().file, "A sensor table")->type_name("")->required();
    addReadOptions(inspect, line.arguments().data.read);

    addDataOptions(line.onProject("new", "Make a project from data files", newCommand), line.arguments().data);
    addDataOptions(line.onProject("add", "Add data files to a project", addCommand), line.arguments().data);

    CLI::App& download = line.add("download", "Download a public data set, or list them", downloadCommand);
    option(download, "NAME", line.arguments().data.name, "Such as DS1")->type_name("");
    option(download, "--out", line.arguments().out, "Default: the current folder")->type_name("DIR");
    line.addOutput(line.add("examples", "Write the synthetic data sets as CSV files", examplesCommand),
                   "Where to write them")
        ->required();
}

void addModelCommands(CommandLine& line) {
    CLI::App& train = line.onDataset("train", "Train one model or a grid. Lists make a grid", trainCommand);
    addTrainOptions(train, line.arguments());
    addShardOptions(train, line.arguments());
    addFiles(line.onProject("merge", "Add the runs of other projects, such as a sweep's shards", mergeCommand), "SHARD",
             line.arguments(), "Their .ssproj files");
    line.onDataset("list", "Show the models and their circuits", listCommand);
    CLI::App& remove = line.onProject("remove", "Remove a model with its circuits, or a data set", removeCommand);
    option(remove, "--model", line.arguments().model, "The model to remove")
        ->type_name("ID")
        ->check(CLI::PositiveNumber.description(""));
    option(remove, "--dataset", line.arguments().dataset, "Without --model, the data set to remove")->type_name("NAME");
    remove.add_flag("--force", line.arguments().force, "Remove a data set although it has models");

    CLI::App& predict = line.onDataset("predict", "Predict the targets for a data file", predictCommand);
    addModelOptions(predict, line.arguments());
    option(predict, "--data", line.arguments().file, "Its columns are matched by name")->type_name("FILE")->required();
    line.addOutput(predict, "Where to write", "FILE.csv")->required();
    addReadOptions(predict, line.arguments().data.read);
}

void addConversionCommands(CommandLine& line) {
    CLI::App& import = line.onDataset("import", "Add an ONNX or QONNX model, and score it", importCommand);
    option(import, "FILE", line.arguments().file, "The model")->type_name("")->required();

    addConversionOptions(
        line.onDataset("quantise", "Give a model other widths, or fine-tune it", convertCommand), line.arguments(),
        "Of weights and activations: 2 to 16, or 32 to fine-tune in FP32 (default: 8, or the model's)");

    CLI::App& approximate = line.onDataset(
        "approximate", "Cut a model's weights to a few signed digits. Lists make a grid", convertCommand);
    ConversionRequest& request = line.arguments().conversion;
    option(approximate, "--digits", request.digits, "That each weight keeps: 1 to 8")
        ->required()
        ->check(CLI::Validator(
            [](const std::string& text) {
                return parseIntegerList(text).value_or(std::vector{0}).empty() ? "no number is given" : "";
            },
            ""));
    option(approximate, "--width", request.wordBits, "Of a stored weight: 16 or 32 (default: 16)");
    listOption(approximate, "--scale", request.scales,
               "One fixed-point format, or one for each layer (default: dynamic)");
    auto* const method = listOption(approximate, "--method", request.methods, "Default: plain");
    addConversionOptions(approximate, line.arguments(),
                         "Of the activations (default: the model's; for FP32 16, or 8 with images)")
        ->excludes(method);

    CLI::App& file =
        line.add("approximate-file", "The same for an ONNX or TorchScript file of any size", approximateFileCommand);
    option(file, "FILE", line.arguments().file, "The model")->type_name("")->required();
    option(file, "--digits", line.arguments().budget.digits, "That each weight keeps: 1 to 8")->required();
    option(file, "--width", line.arguments().budget.wordBits, "Of a stored weight: 16 or 32 (default: 16)");
    option(file, "--scale", line.arguments().budget.scale,
           "One fixed-point format, or one for each layer (default: dynamic)");
    auto* const script =
        file.add_flag("--torchscript")->description("FILE is TorchScript, and you trust the code in it");
    script->needs(option(file, "--data", line.arguments().scriptImages, "The images to score it on")
                      ->type_name("DIR")
                      ->needs(script));
    line.addOutput(file, "Where to write the approximated model", "FILE")->required();
}

void addHardwareCommands(CommandLine& line) {
    CLI::App& generate = line.onDataset("generate", "Write a model's VHDL, with its test bench", generateCommand);
    addCircuitOptions(generate, line.arguments());
    line.addOutput(generate, "The folder for the VHDL")->required();

    CLI::App& verify = line.onDataset("verify", "Simulate a circuit against integer inference", verifyCommand);
    addCircuitOptions(verify, line.arguments());
    option(verify, "--level", line.arguments().level, "What to simulate (default: rtl)");

    CLI::App& synth =
        line.onDataset("synth", "Synthesise a circuit, to a bitstream where open tools can", synthCommand);
    addCircuitOptions(synth, line.arguments());
    auto* const vendor =
        synth.add_flag("--vendor", line.arguments().runsVendorTool, "Also run Vivado or Radiant, and take its figures");
    synth
        .add_option("--import", line.arguments().vendorReports,
                    "Take the figures of Vivado's or Radiant's reports on this design")
        ->type_name("REPORT")
        ->excludes(vendor);
    line.addOutput(synth, "The folder for the VHDL and the bitstream (default: beside the project)");
}

void addDeployCommands(CommandLine& line) {
    DeployArguments& deploy = line.arguments().deploy;
    CLI::App& exporter =
        line.onDataset("export", "Write a model as C, ONNX or QONNX, or its SPI driver", exportCommand);
    addModelOptions(exporter, line.arguments());
    option(exporter, "--format", deploy.format, "vectors are the test vectors for a board, as CSV")->required();
    line.addOutput(exporter, "A folder for c and driver, and else a file", "PATH")->required();

    CLI::App& program = line.onDataset("program", "Write a circuit to a board, after a confirmation", programCommand);
    addCircuitOptions(program, line.arguments());
    option(program, "--programmer", deploy.programming.programmer, "Default: iceprog for an iCE40");
    option(program, "--memory", deploy.programming.memory, "Default: flash, which lasts");
    option(program, "--cable", deploy.programming.cable, "For iceprog's -d or openFPGALoader's --cable");
    program
        .add_option_function<std::string>(
            "--bitstream", [&deploy](const std::string& file) { deploy.programming.bitstream = file; },
            "One that Vivado or Radiant made of this circuit")
        ->type_name("FILE");
    program.add_flag("--yes", deploy.isConfirmed, "Do not ask");

    CLI::App& validate =
        line.onDataset("validate", "Compare the outputs and the power logged on a board with ours", validateCommand);
    addFiles(validate, "LOG", line.arguments(),
             "Tables with 'vector' and 'output 0' onwards, or 'power (mW)', or both");
    addCircuitOptions(validate, line.arguments());
    addReadOptions(validate, line.arguments().data.read);
}

}  // namespace

void addShapeOptions(CLI::App& command, const std::function<Grid&()>& grid) {
    const auto add = [&](const char* name, std::vector<int> Grid::*list, const char* help) {
        const auto store = [=](const std::string& text) {
            // It replaces a study's shapes, however those are written.
            grid().shapes.clear();
            grid().hidden.clear();
            grid().*list = valueOrThrow(name, parseIntegerList(text));
        };
        return command.add_option_function<std::string>(name, store, help)->type_name("N,N");
    };
    auto* const layers = add("--layers", &Grid::layers, "As the paper counts: 4 has one hidden layer (default: 4)");
    auto* const neurons = add("--neurons", &Grid::neurons, "Per hidden layer (default: 10)");
    auto* const hidden =
        add("--hidden", &Grid::hidden, "The width of each hidden layer of one model")->excludes(layers, neurons);
    command
        .add_option_function<std::vector<std::string>>(
            "--shapes", [grid](const std::vector<std::string>& shapes) { grid().shapes = shapes; },
            "Only these layers by neurons, such as 4x10,5x30")
        ->type_name("LxN,LxN")
        ->allow_extra_args(false)
        ->excludes(layers, neurons, hidden);
}

void addModelOptions(CLI::App& command, Arguments& arguments) {
    option(command, "--model", arguments.model,
           "An id, or best: the quantised model with the lowest validation error (default)")
        ->type_name("ID|best");
    option(command, "--fold", arguments.fold, "From 0 (default: the best by validation error)");
}

void addCircuitSettings(CLI::App& command, CircuitOptions& circuit) {
    option(command, "--architecture", circuit.architecture, "Default: parallel");
    option(command, "--lanes", circuit.lanes, "Multiplications per cycle (default: the fastest that fits)");
    option(command, "--multipliers", circuit.multipliers,
           "Default: shift-add for weights of few digits, unless that is slower");
    option(command, "--deadline-us", circuit.deadlineUs, "Build the smallest circuit that is this fast");
    option(command, "--clock-mhz", circuit.clockMhz, "Default: the board's");
    option(command, "--board", circuit.board, "A board's id, or its YAML file");
}

void addCircuitOptions(CLI::App& command, Arguments& arguments) {
    addModelOptions(command, arguments);
    option(command, "--device", arguments.device, "The FPGA")->type_name("ice40up5k|xc7s15|FILE")->required();
    addCircuitSettings(command, arguments.circuit);
}

CommandLine::CommandLine() {
    app_.set_version_flag("--version", "SoftSensor Studio " + programVersion());
    app_.add_flag_callback(
        "--manual", [this] { throw CLI::CallForVersion(manualPage(app_), 0); }, "Print the manual page, in roff");
    app_.require_subcommand(0, 1)->get_formatter()->column_width(38);
    addDataCommands(*this);
    addModelCommands(*this);
    addConversionCommands(*this);
    addHardwareCommands(*this);
    addDeployCommands(*this);
    addSearchCommands(*this);
    add("doctor", "Show which tools were found, and how to get the rest", doctorCommand);
}

std::variant<Invocation, int> CommandLine::parse(int argc, const char* const* argv) {
    try {
        app_.parse(argc, argv);
    } catch (const CLI::ParseError& problem) {
        return app_.exit(problem) == 0 ? 0 : kUsageStatus;
    }
    if (invocation_.command == nullptr) {
        std::cerr << app_.help();
        return kUsageStatus;
    }
    return invocation_;
}

CLI::App& CommandLine::add(const char* name, const char* help, CommandFunction function) {
    CLI::App& command = *app_.add_subcommand(name, help);
    command.callback([this, function] { invocation_.command = function; });
    command.add_flag("--json", arguments().json, "Print the result as one JSON object");
    command.add_flag("-v,--verbose", arguments().verbose, "Show each tool's command and log");
    return command;
}

CLI::App& CommandLine::onProject(const char* name, const char* help, CommandFunction function) {
    CLI::App& command = add(name, help, function);
    option(command, "PROJECT", arguments().project, "A .ssproj file")->type_name("")->required();
    return command;
}

CLI::App& CommandLine::onDataset(const char* name, const char* help, CommandFunction function) {
    CLI::App& command = onProject(name, help, function);
    option(command, "--dataset", arguments().dataset, "Only this data set (default: all)")->type_name("NAME");
    return command;
}

CLI::Option* CommandLine::addOutput(CLI::App& command, const char* help, const char* kind) {
    command.add_flag("--force", arguments().force, "Replace files that were made or edited by someone else");
    return option(command, "--out", arguments().out, help)->type_name(kind);
}

std::variant<Invocation, int> parseArguments(int argc, const char* const* argv) {
    return CommandLine().parse(argc, argv);
}

}  // namespace softsensor::cli
