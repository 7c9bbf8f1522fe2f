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
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("softsensor");
    QApplication::setApplicationName("softsensor-studio");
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
        if (!written) {
            fmt::print(stderr, "{}\n", describe(written.error()));
        }
        return written ? 0 : 1;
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
