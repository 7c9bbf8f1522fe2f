#include <QApplication>
#include <QCommandLineParser>

#include <fmt/core.h>

#include "base/files.h"
#include "base/version.h"
#include "gui/main_window.h"
#include "pdf/paged_document.h"
#include "workflow/reporting.h"

namespace softsensor {
namespace {

int failWith(const Error& error) {
    fmt::print(stderr, "{}\n", describe(error));
    return 1;
}

Result<void> writePdf(const QString& out, const std::vector<std::filesystem::path>& projects) {
    if (projects.size() != 1) {
        return failUsage("--write-pdf needs one project", "Run softsensor-studio --write-pdf OUT PROJECT.");
    }
    const Project project = TRY(Project::open(projects.front()));
    const PagedDocument pages(TRY(composeReport(project)));
    return writeFile(out.toStdString(), pages.pdf());
}

}  // namespace
}  // namespace softsensor

int main(int argc, char** argv) {
    using namespace softsensor;
    // Without a display Qt would abort, even for --help or --write-pdf.
    const bool lacksDisplay =
        qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") &&
        std::none_of(argv, argv + argc, [](std::string_view argument) { return argument.ends_with("-platform"); });
    if (lacksDisplay) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("softsensor");
    QApplication::setApplicationName("softsensor-studio");
    QApplication::setDesktopFileName("softsensor-studio");
    QApplication::setApplicationVersion(QString::fromStdString(programVersion()));

    QCommandLineParser parser;
    const QCommandLineOption pdf("write-pdf", "Write the project's report to <out>, without a window.", "out");
    const QCommandLineOption example("example", "Open the built-in example.");
    parser.setApplicationDescription("From sensor readings to a verified FPGA circuit.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions({example, pdf});
    parser.addPositionalArgument("file", "A project, a study, or data files to import.", "[file...]");
    parser.process(application);

    std::vector<std::filesystem::path> files;
    for (const QString& argument : parser.positionalArguments()) {
        files.push_back(std::filesystem::absolute(argument.isEmpty() ? "." : argument.toStdString()));
    }
    if (parser.isSet(pdf)) {
        const Result<void> written = writePdf(parser.value(pdf), files);
        return written ? 0 : failWith(written.error());
    }
    if (lacksDisplay) {
        return failWith(
            {.cause = "there is no display", .remedy = "The softsensor command does the same work without one."});
    }

    Session session;
    MainWindow window(session, dataCatalogue());
    window.show();
    if (!files.empty()) {
        window.openFiles(files);
    } else if (parser.isSet(example)) {
        actions::addData(session, actions::Destination::NewProject, {{.example = Example::Rising}});
    }
    return QApplication::exec();
}
